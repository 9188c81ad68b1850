"""Finding and deleting sessions."""

from collections.abc import Collection

from iris_core.base.errors import InputError
from iris_core.base.home import CONTENTS_FILE
from iris_core.base.text import tr
from iris_core.journal.contents import KeptContents
from iris_core.journal.queries import descendants
from iris_core.journal.reader import JournalReader
from iris_core.journal.rows import SessionRow
from iris_core.journal.writer import JournalWriter

LAST = "last"
_HARNESS_PREFIX = "session-"
_LISTED = 5


def short_id(session: str) -> str:
    """Enough to name a session on the command line."""
    return session.removeprefix(_HARNESS_PREFIX)[:8]


def find_session(journal: JournalReader, reference: str) -> SessionRow:
    """By id, by the start of one, or `last`: the latest that took a step and is no subagent."""
    if exact := journal.session(reference):
        return exact
    sessions = journal.sessions()
    if reference == LAST:
        if latest := next((row for row in sessions if row.steps and not row.origin), None):
            return latest
        raise InputError(tr("No session has been recorded yet."))
    starts = (reference, _HARNESS_PREFIX + reference) if reference else ()
    found = [row for row in sessions if row.id.startswith(starts)]
    if len(found) > 1:
        message = tr("Several sessions begin with {session}: {names}.")
        raise InputError(
            message.format(session=reference, names=", ".join(row.id for row in found[:_LISTED]))
        )
    if not found:
        raise InputError(tr("The journal has no session {session}.").format(session=reference))
    return found[0]


def with_subagents(journal: JournalReader, session: str) -> list[SessionRow]:
    """Parents come before their subagents. A fork is a session of its own."""
    root = find_session(journal, session)
    return [root, *filter(None, map(journal.session, descendants(journal, root.id)))]


def delete_session(journal: JournalWriter, session: str, live: Collection[str] = ()) -> list[str]:
    """Removes Iris's record of a session and its subagents, and gives their ids."""
    ids = [row.id for row in with_subagents(journal, session)]
    if running := [i for i in ids if i in live]:
        message = tr("Session {session} is open in a harness. Close the harness, then delete the session.")
        raise InputError(message.format(session=running[0]))
    journal.delete(ids)
    if (path := journal.path.with_name(CONTENTS_FILE)).exists():
        with KeptContents(path) as kept:
            kept.delete(ids)
    return ids
