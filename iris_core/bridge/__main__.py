"""What the plugin runs to have a bridge; with `serve`, the bridge itself."""

import atexit
import gc
import sys

from iris_core.base.errors import IrisError
from iris_core.base.home import Home


def _launch(home: Home) -> None:
    from iris_core.control.launch import ensure_bridge
    from iris_core.dsh.refresh import refresh_installed

    try:
        ensure_bridge(home)
    except IrisError:
        from iris_core.sources.stored_rules import mode_rules

        # Denials must hold even in a home where nothing can be written.
        print(mode_rules(home))
        raise
    refresh_installed(home)


def _serve(home: Home) -> None:
    from iris_core.bridge.server import serve

    serve(home)


# The plugin waits for the launcher to exit, which Python's last search for garbage would delay.
atexit.register(gc.freeze)
try:
    (_serve if sys.argv[1:] == ["serve"] else _launch)(Home.locate())
except IrisError as error:
    sys.exit(str(error))
