"""What the plugin runs to have a bridge; with `serve`, the bridge itself."""

import sys

from iris_core.errors import IrisError
from iris_core.home import Home

try:
    if sys.argv[1:] == ["serve"]:
        from iris_core.bridge.server import serve

        serve(Home.locate())
    else:
        from iris_core.bridge.launch import ensure_bridge

        ensure_bridge(Home.locate())
except IrisError as error:
    sys.exit(str(error))
