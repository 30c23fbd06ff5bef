"""The first jump, scrub, walk back and play with nothing decoded, beside mpv."""

from __future__ import annotations

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from barcode import FRAME_BITS, Band, Screen, virtual_screen
from figures import Figure
from players import (
    CLIP_FOLDER,
    compare_command,
    cpu_seconds,
    four_clips,
    kept_clip,
    mpv_command,
    wait_until_idle,
)
from race import FFMPEG, race, run_uncached
from stepping import LAST_FRAME, Player, playing

FPS, LOOP_FRAMES, RUNS = 25, 1 << FRAME_BITS, 5
TIMELINE_Y, TIMELINE_MARGIN, SCRUB_X = 980, 18, 1300
AHEAD = 1 / 1.2


@dataclass(frozen=True)
class Case:
    name: str
    clips: list[Path]
    frames: int
    scrub_aim: float = AHEAD


def looped(name: str, loops: int) -> Path:
    """720p with a keyframe every 20 seconds. The code in its pictures starts again at each."""
    path = CLIP_FOLDER / f"{name}.mp4"
    if not path.exists():
        loop, part = kept_clip("loop", 0, (1280, 720), LOOP_FRAMES), path.with_suffix(".part.mp4")
        repeat = ["-stream_loop", str(loops - 1), "-i", str(loop), "-c", "copy", str(part)]
        subprocess.run([*FFMPEG, *repeat], check=True)
        part.rename(path)
    return path


def cases() -> list[Case]:
    return [
        Case("four 1080p", four_clips(), 125),
        Case("one 4K", [kept_clip("4k", 0, (3840, 2160), 50)], 50, 1),
        Case("ten minutes", [looped("ten-minutes-720p", 30)], 30 * LOOP_FRAMES, 1),
        Case("an hour", [looped("hour-720p", 175)], 175 * LOOP_FRAMES),
    ]


def frame_after(screen: Screen, bands: list[Band], act: Callable[[], None]) -> tuple[float, int]:
    """Seconds until every pane has left frame 0, and the code that they then show."""
    started = time.monotonic()
    act()
    while time.monotonic() - started < 120:
        frames = {seen.frame if (seen := screen.read(band)) else 0 for band in bands}
        if len(frames) == 1 and frames != {0}:
            return time.monotonic() - started, frames.pop()
        time.sleep(0.002)
    raise TimeoutError("the picture did not move")


@contextmanager
def just_opened(screen: Screen, command: list[str], panes: int) -> Iterator[Player]:
    """With an empty cache folder, from the moment of its first picture. The pointer is already on
    the timeline, as a finger is on mpv's key."""
    with tempfile.TemporaryDirectory() as cache:
        screen.env["XDG_CACHE_HOME"] = cache
        screen.move(SCRUB_X, TIMELINE_Y)
        with screen.running(command) as process:
            yield Player(screen, screen.wait_for_bands(panes, timeout=60), process.pid)
    time.sleep(0.3)


def from_cold(
    screen: Screen, command: list[str], case: Case, act: Callable[[], None]
) -> tuple[float, int]:
    runs = []
    for _ in range(RUNS):
        with just_opened(screen, command, len(case.clips)) as player:
            runs.append(frame_after(screen, player.bands, act))
    assert len({code for _, code in runs}) == 1, f"the runs ended on different frames: {runs}"
    return statistics.median(seconds for seconds, _ in runs), runs[0][1]


def mpv_to(screen: Screen, case: Case, frame: int, scratch: Path) -> float:
    """mpv has no timeline here, so a key makes its exact seek."""
    keys = scratch / "input.conf"
    # With several clips, mpv stalls for seconds if it is given the last frame's own time.
    place = "100 absolute-percent" if frame == case.frames - 1 else f"{frame / FPS} absolute"
    keys.write_text(f"END seek {place}+exact\n")
    command = [*mpv_command(case.clips), f"--input-conf={keys}"]
    seconds, code = from_cold(screen, command, case, lambda: screen.press("End"))
    assert code == frame % LOOP_FRAMES, f"mpv showed {code} for frame {frame}"
    return seconds


def scrubbed_frame(case: Case, code: int) -> int:
    """A pixel of the timeline spans many frames, and the code tells which of them came up."""
    about = case.frames * (SCRUB_X - TIMELINE_MARGIN) / (1920 - 2 * TIMELINE_MARGIN)
    return code + round((about - code) / LOOP_FRAMES) * LOOP_FRAMES


def jumps(screen: Screen, program: str, case: Case, scratch: Path) -> Iterator[Figure]:
    command, last = compare_command(program, case.clips), case.frames - 1
    end, code = from_cold(screen, command, case, lambda: screen.press("End"))
    assert code == last % LOOP_FRAMES, f"End showed {code}"
    mpv = mpv_to(screen, case, last, scratch)
    yield Figure(f"First jump, {case.name}", end, "s", "mpv", mpv, AHEAD)
    scrub, code = from_cold(screen, command, case, lambda: screen.click(SCRUB_X, TIMELINE_Y))
    mpv = mpv_to(screen, case, scrubbed_frame(case, code), scratch)
    yield Figure(f"First scrub, {case.name}", scrub, "s", "mpv", mpv, case.scrub_aim)


def still(program: str, case: Case, scratch: Path) -> Figure:
    clip, frame, image = case.clips[0], case.frames - 2, scratch / "still.png"
    return race(
        f"`still` near the end, {case.name}",
        lambda: run_uncached(program, "still", clip, "--frame", str(frame), "-o", image),
        [[*FFMPEG, "-ss", str(frame / FPS), "-i", clip, "-frames:v", "1", image]],
    )


@dataclass(frozen=True)
class Walk:
    """In seconds: the slowest step, and the processor's time before the walk and in it."""

    slowest: float
    before: float
    during: float


def walk_back(screen: Screen, program: str, rests: bool) -> Walk:
    with just_opened(screen, compare_command(program, four_clips(), "--cache", "512M"), 4) as ours:
        start = cpu_seconds(ours.pid)
        ours.timed(lambda: screen.press("End"), LAST_FRAME)
        if rests:
            wait_until_idle(ours.pid)
        middle = cpu_seconds(ours.pid)
        slowest = max(ours.step(-1, 0) for _ in range(LAST_FRAME)) / 1000
        return Walk(slowest, middle - start, cpu_seconds(ours.pid) - middle)


def walks(screen: Screen, program: str) -> Iterator[Figure]:
    cold, rested = (walk_back(screen, program, rests) for rests in (False, True))
    with just_opened(screen, mpv_command(four_clips()), 4) as mpv:
        mpv.walk_to(LAST_FRAME - 4)
        peer = mpv.step(-1, 0.25) / 1000
    work = "Walk back from a first jump"
    yield Figure(f"{work}, slowest step", cold.slowest, "s", "mpv", peer, 1)
    yield Figure(f"{work}, CPU", cold.during, "s", "rested", rested.during, None)
    mine, other = (walk.before + walk.during for walk in (cold, rested))
    yield Figure(f"{work}, CPU from the jump on", mine, "s", "rested", other, 1.5)


def first_play(screen: Screen, program: str) -> Figure:
    """At the largest size that mpv plays in real time, or else at the smallest."""
    for height in (2160, 1440, 1080, 720):
        size = (height * 16 // 9, height)
        clips = [kept_clip(f"{height}p-{n}", n, size, LAST_FRAME + 1) for n in range(4)]
        with just_opened(screen, mpv_command(clips), 4) as player:
            mpv = playing(player)
        if mpv > 0.97 * FPS:
            break
    with just_opened(screen, compare_command(program, clips), 4) as player:
        ours = playing(player)
    return Figure(f"First play, four {height}p", ours, "fps", "mpv", mpv, 0.97, True)


def figures(program: str) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name, virtual_screen() as screen:
        for case in cases():
            yield from jumps(screen, program, case, Path(name))
        yield from walks(screen, program)
        yield first_play(screen, program)
        for case in cases()[1::2]:
            yield still(program, case, Path(name))
