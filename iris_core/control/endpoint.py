"""How to reach a bridge: the command that starts one, and the private file that says where it listens."""

import json
import sys
from dataclasses import asdict, dataclass, field
from operator import itemgetter

from iris_core import __version__
from iris_core.base.files import stored, write_atomically
from iris_core.base.home import Home

# -P keeps the working directory, which may be any project, off the import path.
COMMAND = (sys.executable, "-P", "-m", "iris_core.bridge")
PROOF_HEADER = "X-Iris-Proof"


@dataclass(frozen=True)
class Endpoint:
    """Every release must be able to read these fields, in order to replace an older bridge."""

    pid: int
    url: str
    token: str = field(repr=False)
    proof: str = field(repr=False)
    version: str = __version__

    @classmethod
    def read(cls, home: Home) -> Endpoint | None:
        names = cls.__dataclass_fields__
        return stored(home.endpoint, lambda text: cls(*itemgetter(*names)(json.loads(text))))

    def write(self, home: Home) -> None:
        write_atomically(home.endpoint, json.dumps(asdict(self)))

    @property
    def is_outdated(self) -> bool:
        from packaging.version import Version

        return self.version != __version__ and Version(self.version) < Version(__version__)
