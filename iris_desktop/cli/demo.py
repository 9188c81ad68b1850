"""`iris demo`."""

import argparse
from contextlib import closing
from functools import partial

from iris_desktop.cli.output import Run


def demo(parser: argparse.ArgumentParser) -> Run:
    parser.add_argument("--headless", action="store_true", help="print the story and exit, with no window")
    return _run


def _run(options: argparse.Namespace) -> int:
    if not options.headless:
        from iris_desktop import app

        return app.run(demo=True)
    from iris_core.demo.demo import Demo

    with closing(Demo()) as story:
        story.play(partial(print, flush=True), pace=0)
    return 0
