"""Set-up's waits in the window, for 300 new clips and for 3,000."""

from __future__ import annotations

import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from barcode import HEIGHT, WIDTH, Screen, make_clip, virtual_screen
from figures import Figure
from first_init import by_names, fill
from players import cpu_seconds
from scaling import FIRST_RUNS, growth

STEPS = ("clips", "rubric", "plan", "findings")
QUIET_S, ROWS = 1.0, range(20, HEIGHT, 40)


def last_change(screen: Screen, pid: int, started: float) -> float:
    """Seconds until the window had all that it was going to show, and was idle."""
    seen, work = b"", -1.0
    changed = busy = started
    while (now := time.monotonic()) < max(changed, busy) + QUIET_S:
        rows = b"".join(screen.grab(0, row, WIDTH, 1) for row in ROWS)
        if rows != seen:
            seen, changed = rows, now
        if (spent := cpu_seconds(pid)) > work + 0.05:
            work, busy = spent, now
        time.sleep(0.01)
    return changed - started


def walk_through(screen: Screen, program: str, clips: Path) -> list[float]:
    """With an empty cache folder. Enter goes from each step to the next."""
    with tempfile.TemporaryDirectory() as name:
        folder = shutil.copytree(clips, Path(name) / "clips")
        screen.env["XDG_CACHE_HOME"] = f"{name}/cache"
        started = time.monotonic()
        with screen.running([program, "setup", str(folder), "--fullscreen"]) as window:
            waits = [last_change(screen, window.pid, started)]
            for _ in STEPS[1:]:
                started = time.monotonic()
                screen.press("Return")
                waits.append(last_change(screen, window.pid, started))
        assert (folder / "study.toml").exists(), "set-up did not get to its last step"
    return waits


def figures(program: str) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch, virtual_screen() as screen:
        root = Path(scratch)
        clip = make_clip(root / "clip.mp4", 0, (320, 180), 25).read_bytes()
        folders = [fill(root / str(count), by_names, count, clip) for count in (300, 3000)]
        runs = [[walk_through(screen, program, one) for one in folders] for _ in range(FIRST_RUNS)]
        for at, step in enumerate(STEPS):
            times = [(small[at], large[at]) for small, large in runs]
            yield growth(f"Set-up's {step}", "s", 300, times, 10)
