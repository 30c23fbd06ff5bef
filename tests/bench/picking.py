"""From a pick to the next trial on screen, beside a step."""

from __future__ import annotations

import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from barcode import virtual_screen
from figures import Figure
from players import four_clips
from stepping import LAST_FRAME, PANES, Player

CHECKPOINTS, TRIALS, LOOK_S = 12, 11, 8


def make_sweep(folder: Path, program: str) -> None:
    """Equal files would share a pane, so each gets an empty MP4 box of its own at its end."""
    clips = four_clips()
    for number in range(CHECKPOINTS):
        model = folder / f"checkpoint-{500 * (number + 1)}"
        model.mkdir()
        padding = b"\0\0\0\x09free" + bytes([number])
        for prompt in "abcd":
            (model / f"{prompt}_1.mp4").write_bytes(clips[number % PANES].read_bytes() + padding)
    options = ["--pattern", "{model}/{prompt}_{seed}", "--picks"]
    subprocess.run([program, "init", folder, *options], check=True, capture_output=True)


def figures(program: str) -> Iterator[Figure]:
    steps, picks = [], []
    with tempfile.TemporaryDirectory() as name, virtual_screen() as screen:
        make_sweep(Path(name), program)
        with screen.running([program, "score", name, "--rater", "bench", "--fullscreen"]) as window:
            player = Player(screen, screen.wait_for_bands(PANES, timeout=120), window.pid)
            for trial in range(TRIALS):
                time.sleep(LOOK_S)
                player.timed(lambda: screen.press("End"), LAST_FRAME)
                steps += [player.step(-1, 0.25), player.step(1, 0.25)]
                time.sleep(0.5)
                started = time.monotonic()
                screen.press(str(trial % PANES + 1))
                while player.frame() == LAST_FRAME:
                    time.sleep(0.0005)
                picks.append((time.monotonic() - started) * 1000)
    step, pick = statistics.median(steps), statistics.median(picks)
    yield Figure("Next pick", pick, "ms", "a step", step, 3)
