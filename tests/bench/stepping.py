"""From a key press to the pixels on screen, beside mpv."""

from __future__ import annotations

import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from barcode import Band, Screen, virtual_screen
from figures import LEVEL, Figure
from players import compare_command, four_clips, mpv_command, share_of_a_core, wait_until_idle

PANES, LAST_FRAME, START_FRAME = 4, 124, 90
TIMELINE_Y = 980


@dataclass
class Player:
    """One open window. Both players open paused, and step with the comma and the full stop."""

    screen: Screen
    bands: list[Band]
    pid: int

    def frame(self) -> int:
        deadline = time.monotonic() + 30
        while not (seen := self.screen.read(self.bands[0])):
            assert time.monotonic() < deadline, "no frame is on screen"
            time.sleep(0.001)
        return seen.frame

    def timed(self, act: Callable[[], None], frame: int) -> float:
        """Milliseconds until every pane shows the frame."""
        started = time.monotonic()
        act()
        self.screen.wait_for_frame(self.bands, frame, timeout=30)
        return (time.monotonic() - started) * 1000

    def step(self, move: int, after_s: float) -> float:
        time.sleep(after_s)
        key = "period" if move > 0 else "comma"
        return self.timed(lambda: self.screen.press(key), self.frame() + move)

    def walk_to(self, frame: int) -> None:
        """Untimed. mpv ignores a step that comes too soon after the last, so look, then press."""
        while self.frame() < frame:
            self.screen.press("period")
            time.sleep(0.12)
        time.sleep(0.5)

    def watch(self, seconds: float) -> list[int]:
        """Each frame that comes up."""
        frames = [self.frame()]
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            if (frame := self.frame()) != frames[-1]:
                frames.append(frame)
            time.sleep(0.002)
        return frames


@contextmanager
def opened(screen: Screen, command: list[str], panes: int = PANES) -> Iterator[Player]:
    with screen.running(command) as process:
        screen.wait_for_bands(panes)
        time.sleep(1)
        yield Player(screen, screen.wait_for_bands(panes), process.pid)
    time.sleep(0.5)


def skipped(frames: list[int]) -> int:
    return sum((after - before - 1) % (LAST_FRAME + 1) for before, after in zip(frames, frames[1:]))


def first_picture(screen: Screen, command: list[str], bands: list[Band]) -> float:
    times = []
    for _ in range(5):
        started = time.monotonic()
        with screen.running(command):
            screen.wait_for_frame(bands, 0)
            times.append((time.monotonic() - started) * 1000)
        time.sleep(0.5)
    return statistics.median(times)


def playing(player: Player) -> float:
    """From the first frame: how many different ones come up in a second. The clip has 25."""
    player.screen.press("space")
    frames = player.watch(4.5)
    player.screen.press("space")
    return (len(frames) - 1) / 4.5


def measure_mpv(screen: Screen, command: list[str]) -> dict[str, float]:
    result: dict[str, float] = {}
    with opened(screen, command) as mpv:
        # A whole walk back would take minutes, so its mean comes from evenly spread steps.
        walk = []
        for frame in range(9, LAST_FRAME, 18):
            mpv.walk_to(frame)
            walk.append(mpv.step(-1, 0.25))
            if frame < START_FRAME <= frame + 18:
                mpv.walk_to(START_FRAME)
                result["forward"] = statistics.median(mpv.step(1, 0.25) for _ in range(11))
                result["back"] = statistics.median(mpv.step(-1, 0.25) for _ in range(7))
        result["walk"] = statistics.mean(walk)
    result["first"] = first_picture(screen, command, mpv.bands)
    return result


def check_held_key(player: Player) -> None:
    """No frame is skipped while Right is held, and only the one being drawn comes afterwards."""
    player.timed(lambda: player.screen.press("Home"), 0)
    player.screen.set_key("Right", True)
    frames = player.watch(3)
    player.screen.set_key("Right", False)
    assert len(frames) > 25, "the key did not repeat"
    assert skipped(frames) == 0, frames
    assert player.watch(1)[-1] - frames[-1] <= 1, "the picture ran on"


def scrub(player: Player) -> float:
    """The timeline spans the window but for a margin, so a click's frame follows from its place."""
    margin = 18
    times = []
    for frame in random.Random(1).sample(range(1, LAST_FRAME), 31):
        x = margin + round((frame + 0.5) / (LAST_FRAME + 1) * (1920 - 2 * margin))
        player.screen.move(x, TIMELINE_Y)
        time.sleep(0.2)
        times.append(player.timed(lambda: player.screen.set_button(1, True), frame))
        player.screen.set_button(1, False)
        time.sleep(0.1)
    player.screen.move(960, 540)
    return statistics.median(times)


def next_trial(screen: Screen, program: str, clips: list[Path]) -> float:
    """A rater watches each trial for one loop, scores it and presses Enter."""
    trials = 8
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for model, clip in enumerate(clips):
            (folder / f"model{model}").mkdir()
            for prompt in "abcdefgh"[:trials]:
                (folder / f"model{model}" / f"{prompt}_1.mp4").symlink_to(clip)
        pattern = ["--pattern", "{model}/{prompt}_{seed}"]
        subprocess.run([program, "init", name, *pattern], check=True, capture_output=True)
        with screen.running([program, "score", name, "--rater", "bench", "--fullscreen"]) as window:
            time.sleep(2)
            screen.press("Return")
            player = Player(screen, screen.wait_for_bands(PANES), window.pid)
            times = []
            for _ in range(trials - 1):
                time.sleep(5)
                player.timed(lambda: screen.press("End", "3", "3", "3", "3"), LAST_FRAME)
                time.sleep(0.5)
                started = time.monotonic()
                screen.press("Return")
                while player.frame() == LAST_FRAME:
                    time.sleep(0.0005)
                times.append((time.monotonic() - started) * 1000)
    return statistics.median(times)


def measure_clipjury(screen: Screen, program: str, clips: list[Path]) -> dict[str, float]:
    result: dict[str, float] = {}
    command = compare_command(program, clips)
    with opened(screen, command) as ours:
        ours.walk_to(START_FRAME)
        result["forward"] = statistics.median(ours.step(1, 0.25) for _ in range(11))
        result["back"] = statistics.median(ours.step(-1, 0.25) for _ in range(7))
        steps = [ours.step(move, 0.08) for move in (-1, 1) * 3 for _ in range(50)]
        result["median"] = statistics.median(steps)
        result["p99"] = statistics.quantiles(steps, n=100)[98]
        check_held_key(ours)
        result["scrub"] = scrub(ours)
        wait_until_idle(ours.pid)
        assert share_of_a_core(ours.pid, 5) < 0.01, "it works while it is paused"
    result["first"] = first_picture(screen, command, ours.bands)
    with opened(screen, compare_command(program, clips, "--cache", "512M")) as ours:
        ours.timed(lambda: screen.press("End"), LAST_FRAME)
        wait_until_idle(ours.pid)  # A jump keeps little of what it passes, and the rest follows.
        result["walk"] = statistics.mean(ours.step(-1, 0) for _ in range(LAST_FRAME))
    result["trial"] = next_trial(screen, program, clips)
    return result


def figures(program: str) -> Iterator[Figure]:
    clips = four_clips()
    with virtual_screen() as screen:
        mpv = measure_mpv(screen, mpv_command(clips))
        ours = measure_clipjury(screen, program, clips)
    for key, work, aim in (
        ("back", "Step back", 0.01),
        ("forward", "Step forward", 0.25),
        ("walk", "Step back, mean of a rested walk", 0.1),
        ("first", "Start to first picture", LEVEL),
    ):
        yield Figure(work, ours[key], "ms", "mpv", mpv[key], aim)
    for key, work, aim in (
        ("p99", "Step, 99th percentile", 2),
        ("scrub", "Scrub to a cached frame", LEVEL),
        ("trial", "Next trial", 3),
    ):
        yield Figure(work, ours[key], "ms", "a step", ours["median"], aim)
