"""Peak memory beyond the cache's budget, beside mpv's peak. See docs/reference/performance.md.

usage: memory.py CLIPJURY
"""

from __future__ import annotations

import subprocess
import sys
import time
from pathlib import Path

from barcode import Screen, virtual_screen
from players import (
    CLIP_FOLDER,
    compare_command,
    four_clips,
    kept_clip,
    mpv_command,
    peak_mib,
    wait_until_idle,
)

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
            wait_until_idle(process.pid, 150 if keys == ["End"] else 15)
        return peak_mib(process.pid)


def peak_of_mpv(screen: Screen, clips: list[Path]) -> float:
    with screen.running(mpv_command(clips)) as process:
        screen.wait_for_bands(len(clips))
        screen.press("space")
        time.sleep(5)
        screen.press("comma")
        wait_until_idle(process.pid)
        return peak_mib(process.pid)


def main() -> None:
    program = str(Path(sys.argv[1]).resolve())
    four = four_clips()
    works = {
        "Four 1080p clips": four,
        "Nine 4K clips": [kept_clip("4k", 0, (3840, 2160), 50)] * 9,
        "A ten-minute 1080p clip": [ten_minutes(four[0])],
    }
    with virtual_screen() as screen:
        screen.env["ALSOFT_DRIVERS"] = "null"
        mpv = peak_of_mpv(screen, four)
        print(f"{'mpv, four 1080p clips':<26}{mpv:>6.0f} MiB")
        for label, clips in works.items():
            peak = peak_of_clipjury(screen, program, clips)
            beyond = f"the {BUDGET_MIB} MiB budget {peak - BUDGET_MIB:+.0f} MiB"
            print(f"{label:<26}{peak:>6.0f} MiB  {beyond}, {peak / mpv:.2f}x mpv's", flush=True)


if __name__ == "__main__":
    main()
