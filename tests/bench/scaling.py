#!/usr/bin/env python3
"""How time and memory grow with the number of clips. docs/reference/performance.md has the method.

usage: scaling.py PATH_TO_CLIPJURY
"""

from __future__ import annotations

import itertools
import os
import random
import sqlite3
import statistics
import struct
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from barcode import HEIGHT, WIDTH, Band, Screen, make_clip, virtual_screen

MODELS, SEEDS = ("north", "south"), ("1", "2", "3")
FRAMES, FIRST_RUNS, REOPENINGS = 25, 3, 11

Row = dict[str, str | int]


@dataclass(frozen=True)
class Cost:
    milliseconds: float
    mebibytes: float


def run(*command: str | Path) -> Cost:
    started = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(f"failed: {command}")
    return Cost((time.monotonic() - started) * 1000, usage.ru_maxrss / 1024)


def run_uncached(*command: str | Path) -> Cost:
    with tempfile.TemporaryDirectory() as cache:
        return run("env", f"XDG_CACHE_HOME={cache}", *command)


def wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 30
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the screen did not change")
        time.sleep(0.002)


def window_is_drawn(screen: Screen) -> bool:
    """An empty screen is black, and no page of the window is."""
    return any(screen.grab(WIDTH // 2, HEIGHT // 2, 1, 1)[:3])


class Study:
    """A synthetic study with two raters: `done` has finished, and `busy` has scored two axes."""

    def __init__(self, program: str, screen: Screen, folder: Path, clips: int, clip: bytes) -> None:
        self.program, self.screen, self.folder = program, screen, folder
        self.prompts = [f"p{n}" for n in range(clips // len(MODELS) // len(SEEDS))]
        for name in (f"{m}/{p}_{s}.mp4" for m in MODELS for p in self.prompts for s in SEEDS):
            # An MP4 box that players skip, so that no two files are the same.
            label = struct.pack(">I", 8 + len(name)) + b"free" + name.encode()
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(clip + label)
        run(program, "init", folder)
        self.add_rater("done", axes=5)
        self.add_rater("busy", axes=2)
        with screen.running(self.score_command("busy")):
            self.start_the_axis()
            screen.wait_for_bands(len(MODELS))
            time.sleep(1)
            self.bands: list[Band] = screen.wait_for_bands(len(MODELS))

    def score_command(self, rater: str) -> list[str]:
        wait_until(lambda: not window_is_drawn(self.screen))
        return [self.program, "score", str(self.folder), "--rater", rater, "--fullscreen"]

    def start_the_axis(self) -> None:
        wait_until(lambda: window_is_drawn(self.screen))
        self.screen.press("Return")

    def events(self, rubric: str, axes: int) -> Iterator[Row]:
        chance, trials = random.Random(axes), itertools.count()
        for axis, prompt in itertools.product(tomllib.loads(rubric)["axis"][:axes], self.prompts):
            if axis.get("needs_audio"):
                continue
            for seed in [""] if axis.get("scope") == "seeds" else SEEDS:
                trial = next(trials)
                for pane, model in enumerate(MODELS):
                    item: Row = dict(axis=axis["id"], model=model, prompt=prompt, seed=seed)
                    item |= dict(trial=trial, pane=pane, panes=len(MODELS))
                    if axis.get("stepping"):
                        yield dict(item, kind="seen", clip_seed=seed, frames=f"0-{FRAMES - 1}")
                    yield dict(item, kind="score", value=chance.randint(1, 5))
                yield dict(kind="next", trial=trial)

    def add_rater(self, rater: str, axes: int) -> None:
        """The window starts the score file. The rest follows docs/reference/record.md."""
        with self.screen.running(self.score_command(rater)):
            wait_until(lambda: window_is_drawn(self.screen))
        rubric = (self.folder / "rubric.toml").read_text()
        with closing(sqlite3.connect(self.folder / "scores" / f"{rater}.sqlite")) as record, record:
            record.execute("UPDATE about SET rubric = ?, undelivered = 'refusals'", [rubric])
            for at, event in enumerate(self.events(rubric, axes)):
                event |= dict(id=f"{rater}-{at}", clock=at + 1)
                columns, places = ", ".join(event), ", ".join("?" * len(event))
                insert = f"INSERT INTO events (at, {columns}) VALUES (?, {places})"
                record.execute(insert, [at, *event.values()])

    def reopen(self) -> float:
        command = self.score_command("busy")
        started = time.monotonic()
        with self.screen.running(command):
            self.start_the_axis()
            wait_until(lambda: all(self.screen.read(band) for band in self.bands))
            return (time.monotonic() - started) * 1000

    def grid(self) -> float:
        """From the key that opens the results' grid of clips, until its first two rows show."""
        run(self.program, "report", self.folder, "--rater", "done", "--reveal")
        with self.screen.running(self.score_command("done")):
            wait_until(lambda: window_is_drawn(self.screen))
            self.screen.press("r")
            time.sleep(3)
            started = time.monotonic()
            self.screen.press("Tab")
            wait_until(lambda: len(self.screen.find_bands()) >= 2 * len(MODELS))
            return (time.monotonic() - started) * 1000

    def status(self) -> float:
        return run(self.program, "status", self.folder).milliseconds

    def first(self, command: str) -> Cost:
        return run_uncached(self.program, command, self.folder, "--rater", "organiser")


def print_row(name: str, unit: str, pairs: list[tuple[float, float]], target: int | None) -> None:
    small, large = (statistics.median(figures) for figures in zip(*pairs))
    ratio = large / small
    verdict = "" if not target else f"  target {target}: {'met' if ratio <= target else 'MISSED'}"
    print(f"  {name:26}{small:7.0f}{large:7.0f} {unit:4}{ratio:6.2f} times{verdict}", flush=True)


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as scratch, virtual_screen() as screen:
        root = Path(scratch)
        screen.env["XDG_DATA_HOME"] = os.environ["XDG_DATA_HOME"] = str(root / "data")
        screen.env["XDG_CACHE_HOME"] = os.environ["XDG_CACHE_HOME"] = str(root / "cache")
        clip = make_clip(root / "clip.mp4", 0, (320, 180), FRAMES).read_bytes()
        small, medium, large = (
            Study(program, screen, root / str(clips), clips, clip) for clips in (30, 300, 3000)
        )

        # The two sizes take turns, so that a change in the machine's load falls on both.
        print("30 clips against 3,000")
        times = [(small.reopen(), large.reopen()) for _ in range(REOPENINGS)]
        print_row("Reopen, to the pictures", "ms", times, 2)
        times = [(small.status(), large.status()) for _ in range(REOPENINGS)]
        print_row("status", "ms", times, None)
        times = [(small.grid(), large.grid()) for _ in range(FIRST_RUNS)]
        print_row("The results' grid", "ms", times, 2)

        print("300 clips against 3,000")
        for command in ("check", "report"):
            costs = [(medium.first(command), large.first(command)) for _ in range(FIRST_RUNS)]
            times = [(a.milliseconds, b.milliseconds) for a, b in costs]
            print_row(f"First {command}, time", "ms", times, 10)
            peaks = [(a.mebibytes, b.mebibytes) for a, b in costs]
            print_row(f"First {command}, memory", "MiB", peaks, 10)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
