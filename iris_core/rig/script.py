"""Short forms of the calls that scripts make most."""

from iris_core.base.model import compact
from iris_core.disclosure import wording
from iris_core.rig.replies import Call


def activate(capability: object) -> Call:
    return Call(wording.ACTIVATE, {"capabilityId": capability})


def search(query: object, **options: object) -> Call:
    return Call(wording.SEARCH, {"query": query, **options})


def forward(call: Call) -> Call:
    return Call(wording.CALL, {"name": call.name, "arguments": call.arguments})


def program(code: str) -> Call:
    return Call("run_code", {"description": "Scripted program", "code": code})


def in_code(call: Call) -> Call:
    return program(f"return await tools[{compact(call.name)}]({compact(call.arguments)})")
