"""What the money went on. The provider bills a request whole, so these shares are estimates."""

import numpy as np

from iris_core.base.text import tr
from iris_core.insight.columns import Flags, Floats, Ints
from iris_core.insight.costs import Costs


def part_names() -> dict[str, str]:
    return {
        "definitions": tr("Prompt and definitions"),
        "results": tr("Tool results"),
        "messages": tr("Messages"),
        "output": tr("Output"),
        "cacheMisses": tr("Cache misses"),
        "sideCalls": tr("Side calls"),
    }


def parts_by_step(costs: Costs) -> dict[str, Floats]:
    """They add up to each step's cost.

    Every token costs a hit. What a miss costs more goes to the part that was new in the request or,
    if the tokens had been sent before, to `cacheMisses`.
    """
    steps, bill, lost = costs.steps, costs.bill, costs.native.lost
    results = np.minimum(np.nan_to_num(steps.results), steps.conversation)
    messages = steps.total - steps.aperture - results
    sizes = {"definitions": steps.aperture, "results": results, "messages": messages}
    new = {name: steps.growth(size) for name, size in sizes.items()}
    shared = steps.first * steps.read / np.maximum(steps.prompt, 1) * steps.total
    new["definitions"] = np.maximum(new["definitions"] - shared, 0)
    new["messages"] = np.where(sum(new.values()) > 0, new["messages"], 1)
    carried, added = (
        steps.prompt * bill.hit / steps.total,
        (steps.missed - lost) * bill.premium / sum(new.values()),
    )
    parts = {name: size * carried + new[name] * added for name, size in sizes.items()}
    parts |= {"output": bill.answer, "cacheMisses": lost * bill.premium}
    return {name: np.where(np.isnan(bill.cost), np.nan, part) for name, part in parts.items()}


def result_costs(costs: Costs, counted: Flags, place: Ints, size: Floats) -> Floats:
    """What results of `size` characters, from the steps at `place`, cost in the `counted` steps.

    A result is a miss in the next request, and a hit in each one after it until a compaction.
    """
    steps, bill = costs.steps, costs.bill
    tokens = steps.prompt / steps.total * counted
    compactions = [step for step, cause in costs.known.breaks.items() if cause == "compaction"]
    ends = np.flatnonzero(np.append(steps.first | steps.flags(compactions), True))
    carried = np.append(0, np.nancumsum(tokens * bill.hit))
    entering = np.append(np.nan_to_num(tokens * bill.premium), 0)
    following = place + 1
    end = ends[np.searchsorted(ends, following)]
    cost = size * (carried[end] - carried[following] + entering[following] * (following < end))
    return np.asarray(np.where(np.isnan(bill.hit[place]), np.nan, cost))
