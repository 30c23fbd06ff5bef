"""Times a command beside the ffmpeg program."""

from __future__ import annotations

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from figures import LEVEL, Figure

Command = Sequence[str | Path]
FFMPEG = ("ffmpeg", "-nostdin", "-v", "error", "-y")
CORES = len(os.sched_getaffinity(0))
SHARED_CLIPS = Path(__file__).resolve().parents[3] / "shared/clips"
BAKEOFF = SHARED_CLIPS / "bakeoff"
MOST_RUNS, ENOUGH_SECONDS = 7, 8


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float


def run(*command: str | Path) -> Cost:
    """`gate` exits with 3 or 4 for its answers."""
    started = time.perf_counter()
    with tempfile.TemporaryFile() as errors:
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(status) not in ((0, 3, 4) if "gate" in command else (0,)):
            errors.seek(0)
            raise RuntimeError(f"{command} failed: {errors.read().decode()}")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def run_uncached(*command: str | Path) -> Cost:
    with tempfile.TemporaryDirectory() as cache:
        return run("env", f"XDG_CACHE_HOME={cache}", *command)


def on_every_core(commands: Sequence[Command]) -> float:
    started = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(lambda command: run(*command), commands))
    return time.perf_counter() - started


def for_each(clips: Sequence[Path], outputs: Callable[[int, int], Command]) -> list[Command]:
    """One ffmpeg takes several clips, to save its start. `outputs` gets a clip's number among
    that ffmpeg's inputs, and among all the clips."""
    each = min(5, -(-len(clips) // CORES))
    commands: list[Command] = []
    for first in range(0, len(clips), each):
        some = clips[first : first + each]
        inputs = [word for clip in some for word in ("-i", str(clip))]
        results = [word for n in range(len(some)) for word in outputs(n, first + n)]
        commands.append([*FFMPEG, *inputs, *results])
    return commands


def race(work: str, ours: Callable[[], Cost], theirs: Sequence[Command]) -> Figure:
    """The two take turns, so that a change in the machine's load falls on both."""
    turns: list[tuple[float, float]] = []
    while len(turns) < MOST_RUNS and sum(a + b for a, b in turns) < ENOUGH_SECONDS:
        turns.append((ours().seconds, on_every_core(theirs)))
    mine, other = (statistics.median(side) for side in zip(*turns))
    return Figure(work, mine, "s", "ffmpeg", other, LEVEL)
