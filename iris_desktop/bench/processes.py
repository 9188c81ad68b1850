"""Timing other processes."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable
from typing import NamedTuple

import psutil

from iris_core.base.errors import HarnessError
from iris_core.rig.rig import Rig


class Run(NamedTuple):
    seconds: float
    cpu: float
    output: str


def run_python(rig: Rig, *arguments: object, **variables: str) -> Run:
    """In the rig's homes. As in everyday use, bytecode is cached, even where the environment forbids it."""
    command = [sys.executable, *map(str, arguments)]
    environment = rig.environment | variables | {"PYTHONDONTWRITEBYTECODE": ""}
    began, cpu = time.perf_counter(), sum(os.times()[2:4])
    done = subprocess.run(command, env=environment, cwd=rig.workspace, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise HarnessError(f"`{' '.join(command[1:])}` failed: {done.stderr or done.stdout}")
    return Run(time.perf_counter() - began, sum(os.times()[2:4]) - cpu, done.stdout)


def cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:4]) for process in processes)
