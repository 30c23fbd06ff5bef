"""Many small clips on one playhead, beside mpv."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterator
from pathlib import Path

from barcode import Screen, virtual_screen
from figures import Figure
from players import compare_command, kept_clip, mpv_command
from stepping import first_picture, opened

WIDTH, HEIGHT, FRAMES, START_FRAME = 832, 480, 81, 40


def wall_clips() -> list[Path]:
    return [kept_clip(f"wall-{n}", n, (WIDTH, HEIGHT), FRAMES) for n in range(24)]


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
        "step back": back,
        "step forward": forward,
        "first picture": first_picture(screen, command, player.bands),
    }


def figures(program: str) -> Iterator[Figure]:
    clips = wall_clips()
    with virtual_screen() as screen:
        mpv = measure(screen, mpv_wall(clips), len(clips))
        ours = measure(screen, compare_command(program, clips), len(clips))
    for work, theirs in mpv.items():
        yield Figure(f"24 clips, {work}", ours[work], "ms", "mpv", theirs, 1)
