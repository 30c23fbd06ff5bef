"""The window's peak memory, beside the cache's budget."""

from __future__ import annotations

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from barcode import Screen, virtual_screen
from figures import Figure
from players import CLIP_FOLDER, compare_command, four_clips, kept_clip, peak_mib, wait_until_idle
from wall import wall_clips

BUDGET_MIB = 512


def ten_minutes(clip: Path) -> Path:
    """A five-second clip over and over, with sound."""
    path = CLIP_FOLDER / "ten-minutes.mp4"
    if not path.exists():
        part = path.with_suffix(".part.mp4")
        inputs = ["-stream_loop", "119", "-i", str(clip), "-f", "lavfi", "-i", "sine=440"]
        output = ["-t", "600", "-c:v", "copy", "-c:a", "aac", str(part)]
        subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-y", *inputs, *output], check=True)
        part.rename(path)
    return path


def peak_of_clipjury(screen: Screen, program: str, clips: list[Path]) -> float:
    """It plays, jumps, walks back and zooms, and has time to rest after each."""
    with screen.running(compare_command(program, clips, "--cache", f"{BUDGET_MIB}M")) as process:
        screen.wait_for_bands(len(clips), timeout=60)
        screen.press("space")
        time.sleep(5)
        for keys in (["End"], ["comma"] * 15, ["z"], ["comma"] * 3, ["f", "Home"]):
            screen.press(*keys)
            wait_until_idle(process.pid, 30 if keys == ["End"] else 15)
        return peak_mib(process.pid)


def figures(program: str) -> Iterator[Figure]:
    four = four_clips()
    works = {
        "four 1080p clips": (four, 300),
        "nine 4K clips": ([kept_clip("4k", 0, (3840, 2160), 50)] * 9, 300),
        "ten minutes with sound": ([ten_minutes(four[0])], 300),
        "48 small clips": (wall_clips() * 2, 400),
        "48 1080p clips": (four * 12, 400),
    }
    with virtual_screen() as screen:
        for work, (clips, limit) in works.items():
            beyond = peak_of_clipjury(screen, program, clips) - BUDGET_MIB
            yield Figure(f"Memory over budget, {work}", beyond, "MiB", "limit", limit, 1)
