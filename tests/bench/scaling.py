"""How time grows with the number of clips."""

from __future__ import annotations

import itertools
import random
import sqlite3
import statistics
import struct
import tempfile
import time
import tomllib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from barcode import HEIGHT, WIDTH, Band, Screen, make_clip, virtual_screen
from browser import BrowserScreen, page_in, reload, watch_for
from figures import Figure
from race import run, run_uncached

MODELS, SEEDS = ("north", "south"), ("1", "2", "3")
FRAMES, FIRST_RUNS, REOPENINGS = 25, 3, 11

Row = dict[str, str | int]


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
        watch_for(lambda: not window_is_drawn(self.screen))
        return [self.program, "score", str(self.folder), "--rater", rater, "--fullscreen"]

    def start_the_axis(self) -> None:
        watch_for(lambda: window_is_drawn(self.screen))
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
            watch_for(lambda: window_is_drawn(self.screen))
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
            watch_for(lambda: all(self.screen.read(band) for band in self.bands))
            return (time.monotonic() - started) * 1000

    def grid(self) -> float:
        """From the key that opens the results' grid of clips, until its first two rows show."""
        run(self.program, "report", self.folder, "--rater", "done", "--reveal")
        with self.screen.running(self.score_command("done")):
            watch_for(lambda: window_is_drawn(self.screen))
            self.screen.press("r")
            time.sleep(3)
            started = time.monotonic()
            self.screen.press("Tab")
            watch_for(lambda: len(self.screen.find_bands()) >= 2 * len(MODELS))
            return (time.monotonic() - started) * 1000

    def collect(self) -> float:
        """Of all that `done` scored, into a study that does not have it."""
        returned = (self.folder / "scores/done.sqlite").rename(self.folder / "returned.sqlite")
        seconds = run(self.program, "collect", self.folder, returned).seconds
        next(self.folder.glob("scores/done.*")).rename(self.folder / "scores/done.sqlite")
        return seconds

    def pack(self) -> float:
        out = self.folder.with_suffix(".pack")
        return run(self.program, "pack", self.folder, "--web", "--for", "web", "--out", out).seconds

    def page(self) -> float:
        """From a reload, past the welcome and the axis's card, to the pictures."""
        screen = BrowserScreen(self.screen.env["DISPLAY"])
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            screen.env["HOME"] = name
            pack, profile = self.folder.with_suffix(".pack"), Path(name, "profile")
            with page_in("chromium", screen, pack, profile, len(MODELS)) as page:
                return statistics.median(reload(page) for _ in range(REOPENINGS))

    def first(self, command: str) -> float:
        return run_uncached(self.program, command, self.folder, "--rater", "organiser").seconds


def growth(work: str, unit: str, fewer: int, pairs: list[tuple[float, float]], aim: int) -> Figure:
    """Each pair is a small study's figure and a large one's, taken in turn."""
    small, large = (statistics.median(side) for side in zip(*pairs))
    return Figure(f"{work}, 3,000 clips", large, unit, f"{fewer} clips:", small, aim)


def figures(program: str) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch, virtual_screen() as screen:
        root = Path(scratch)
        clip = make_clip(root / "clip.mp4", 0, (320, 180), FRAMES).read_bytes()
        small, medium, large = (
            Study(program, screen, root / str(clips), clips, clip) for clips in (30, 300, 3000)
        )
        times = [(small.reopen(), large.reopen()) for _ in range(REOPENINGS)]
        yield growth("Reopen to the pictures", "ms", 30, times, 2)
        times = [(small.grid(), large.grid()) for _ in range(FIRST_RUNS)]
        yield growth("The results' grid", "ms", 30, times, 2)
        for command in ("check", "report"):
            times = [(medium.first(command), large.first(command)) for _ in range(FIRST_RUNS)]
            yield growth(f"First `{command}`", "s", 300, times, 10)
        times = [(medium.collect(), large.collect()) for _ in range(FIRST_RUNS)]
        yield growth("`collect`", "s", 300, times, 10)
        yield growth("First `pack --web`", "s", 300, [(medium.pack(), large.pack())], 10)
        yield growth("Reload the page", "ms", 300, [(medium.page(), large.page())], 10)
