"""Many small clips on one playhead, beside mpv. docs/reference/performance.md has the method.

usage: wall.py CLIPJURY
"""

from __future__ import annotations

import math
import statistics
import sys
from pathlib import Path

from barcode import Screen, virtual_screen
from memory import BUDGET_MIB, peak_of_clipjury
from players import compare_command, four_clips, kept_clip, mpv_command
from stepping import first_picture, opened

WIDTH, HEIGHT, FRAMES, START_FRAME = 832, 480, 81, 40


def mpv_wall(clips: list[Path]) -> list[str]:
    columns = math.ceil(math.sqrt(len(clips)))
    panes = range(len(clips))
    inputs = "".join(f"[vid{n + 1}]" for n in panes)
    layout = "|".join(f"{n % columns * WIDTH}_{n // columns * HEIGHT}" for n in panes)
    graph = f"--lavfi-complex={inputs}xstack=inputs={len(clips)}:layout={layout}:fill=black[vo]"
    return [graph if word.startswith("--lavfi-complex") else word for word in mpv_command(clips)]


def measure(screen: Screen, command: list[str], panes: int) -> dict[str, float]:
    with opened(screen, command, panes) as player:
        player.walk_to(START_FRAME)
        forward = statistics.median(player.step(1, 0.25) for _ in range(11))
        back = statistics.median(player.step(-1, 0.25) for _ in range(7))
    return {
        "Step back, median ms": back,
        "Step forward, median ms": forward,
        "Start to first picture, ms": first_picture(screen, command, player.bands),
    }


def main() -> None:
    program = str(Path(sys.argv[1]).resolve())
    clips = [kept_clip(f"wall-{n}", n, (WIDTH, HEIGHT), FRAMES) for n in range(24)]
    with virtual_screen() as screen:
        screen.env["ALSOFT_DRIVERS"] = "null"
        mpv = measure(screen, mpv_wall(clips), len(clips))
        ours = measure(screen, compare_command(program, clips), len(clips))
        print(f"{'24 clips of 832x480':<28}{'mpv':>10}{'clipjury':>10}")
        for label, theirs in mpv.items():
            ratio = f"{theirs / ours[label]:.1f}x as quick"
            print(f"{label:<28}{theirs:>10.1f}{ours[label]:>10.1f}  {ratio}", flush=True)
        for label, many in (("48 of 832x480", clips * 2), ("48 at 1080p", four_clips() * 12)):
            peak = peak_of_clipjury(screen, program, many)
            beyond = f"the {BUDGET_MIB} MiB budget {peak - BUDGET_MIB:+.0f} MiB"
            print(f"{'Peak memory, ' + label:<28}{peak:>16.0f} MiB  {beyond}", flush=True)


if __name__ == "__main__":
    main()
