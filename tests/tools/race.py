"""Times two programs against each other, on real clips where there are some."""

from __future__ import annotations

import resource
import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from barcode import make_clip

Command = Sequence[str | Path]
FFMPEG = ("ffmpeg", "-nostdin", "-v", "error", "-y")
BAKEOFF = Path(__file__).resolve().parents[3] / "shared/clips/bakeoff"


@dataclass(frozen=True)
class Cost:
    """In seconds."""

    wall: float
    processor: float


def cost_of(command: Command) -> Cost:
    def processor_time() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    wall, processor = time.perf_counter(), processor_time()
    subprocess.run(command, check=True, capture_output=True)
    return Cost(time.perf_counter() - wall, processor_time() - processor)


def race(name: str, ours: Command, theirs: Command, target: float, runs: int = 3) -> bool:
    """Print the medians and their ratios, and say whether the wall time is within the target."""
    # In turns, so that a change in the machine's load falls on both.
    turns = [(cost_of(ours), cost_of(theirs)) for _ in range(runs)]
    mine, other = (
        Cost(statistics.median(c.wall for c in side), statistics.median(c.processor for c in side))
        for side in zip(*turns)
    )
    met = mine.wall <= target * other.wall
    print(
        f"  {name:34} {mine.wall:6.2f} s, ffmpeg {other.wall:6.2f} s:"
        f" {mine.wall / other.wall:.2f} times"
        f" ({mine.processor / other.processor:.2f} in processor time)"
        f"{'' if met else '  MISSED'}",
        flush=True,
    )
    return met


def scenes(scratch: Path) -> dict[str, list[Path]]:
    """The clips of each prompt of the bake-off beside the checkout, or else synthetic ones."""
    if BAKEOFF.is_dir():
        prompts = sorted(folder for folder in BAKEOFF.iterdir() if folder.is_dir())
        return {prompt.name: sorted(prompt.glob("*.mp4")) for prompt in prompts}
    clips = [make_clip(scratch / f"{n}.mp4", n, (1280, 720), 240, "24", True) for n in range(3)]
    return {"synthetic": clips}
