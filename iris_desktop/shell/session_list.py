"""The sessions as a tree of plain values: heading, session, subagent."""

import math
from dataclasses import dataclass, field

from iris_core.base.projects import project_labels, project_name
from iris_core.base.text import plural, tr
from iris_desktop.kit.numbers import moment
from iris_desktop.kit.wording import title_of
from iris_desktop.state import AppState


@dataclass
class Node:
    key: str
    """A session's id, or a name for a heading."""
    heading: str = ""
    children: list[Node] = field(default_factory=list)


def caption_of(state: AppState, session: str) -> str:
    live, row = state.running.get(session), state.sessions.get(session)
    steps = live.steps if live else row.steps if row else 0
    if row and row.origin:
        parts: list[str] = [tr("Subagent")]
    elif live:
        parts = [project_name(row.project) if row else live.workspace]
    else:
        parts = [moment(row.updated) if row else ""]
    return " · ".join(filter(None, (*parts, plural("{count} step", "{count:,} steps", steps))))


def session_tree(state: AppState, query: str) -> list[Node]:
    """Running sessions, then the past ones of each project, then those that were imported."""
    running, rows = state.running, state.sessions
    newest_first = sorted(running, key=lambda name: -rows[name].started if name in rows else -math.inf)
    # A session that ended before its first request has nothing to show.
    past = [name for name, row in rows.items() if name not in running and row.steps]
    nodes = {name: Node(name) for name in (*newest_first, *past)}
    live, imported = Node("running:", tr("Running")), Node("imported:", tr("Imported"))
    headings, projects = project_labels({rows[name].project for name in past}), dict[str, Node]()
    for name, node in nodes.items():
        row = rows.get(name)
        if row and row.origin and row.parent in nodes:
            nodes[row.parent].children.append(node)
        elif not row or name in running:
            live.children.append(node)
        elif row.imported:
            imported.children.append(node)
        else:
            heading = headings[row.project] or tr("Past sessions")
            projects.setdefault(heading, Node(f"project:{heading}", heading)).children.append(node)
    tree = [live, *projects.values(), imported]
    for group in tree if query else ():
        group.children = [node for node in group.children if _matches(state, node, query)]
    return [group for group in tree if group.children]


def _matches(state: AppState, node: Node, query: str) -> bool:
    from iris_core.insight.session_names import is_found

    shown, row = (title_of(state, node.key), caption_of(state, node.key)), state.sessions.get(node.key)
    found = row and is_found(query, row, state.work.get(node.key, {}), *shown)
    return bool(found) or any(_matches(state, child, query) for child in node.children)
