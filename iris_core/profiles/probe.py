"""Learning the built-in modes' tools before the user has run a session in each."""

from iris_core.base.errors import HarnessError, JournalError
from iris_core.base.files import write_atomically
from iris_core.base.home import Home
from iris_core.base.text import tr
from iris_core.journal.queries import copy_to
from iris_core.journal.reader import JournalReader
from iris_core.profiles.inventory import probe_journal
from iris_core.profiles.mode import BUILT_IN
from iris_core.rig.rig import temporary_rig


def probe(home: Home) -> None:
    """Takes one scripted step in each mode of the bundled harness, in temporary homes. It blocks."""
    try:
        with temporary_rig("probe") as rig:
            rig.start()
            for mode in BUILT_IN:
                rig.chat(mode=mode).say("Hello")
            rig.close()
            snapshot = rig.root / "snapshot.sqlite3"
            with JournalReader(rig.home.journal) as journal:
                copy_to(journal, snapshot)
            write_atomically(probe_journal(home), snapshot.read_bytes())
    except (OSError, JournalError) as error:
        raise HarnessError(
            tr("The bundled harness could not be probed: {reason}").format(reason=error)
        ) from error
