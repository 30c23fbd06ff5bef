"""The first jump and the first scrub with nothing decoded, beside mpv; `still` beside ffmpeg.

usage: cold.py CLIPJURY
"""

from __future__ import annotations

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from barcode import FRAME_BITS, Band, Screen, virtual_screen
from players import CLIP_FOLDER, compare_command, four_clips, kept_clip, mpv_command
from race import FFMPEG, race

FPS, LOOP_FRAMES, RUNS = 25, 1 << FRAME_BITS, 3
TIMELINE_Y, TIMELINE_MARGIN, SCRUB_X = 980, 18, 1300


@dataclass(frozen=True)
class Case:
    name: str
    clips: list[Path]
    frames: int
    target: float  # The least that mpv's time over ours may be.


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
        Case("Four 1080p clips", four_clips(), 125, 1.2),
        Case("One 4K clip", [kept_clip("4k", 0, (3840, 2160), 50)], 50, 1),
        Case("Ten minutes of 720p", [looped("ten-minutes-720p", 30)], 30 * LOOP_FRAMES, 1),
        Case("An hour of 720p", [looped("hour-720p", 175)], 175 * LOOP_FRAMES, 1),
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


def from_cold(
    screen: Screen, command: list[str], case: Case, act: Callable[[], None]
) -> tuple[float, int]:
    """The median of several runs, each with an empty cache folder."""
    runs = []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as cache:
            screen.env["XDG_CACHE_HOME"] = cache
            screen.move(960, 540)
            with screen.running(command):
                bands = screen.wait_for_bands(len(case.clips), timeout=60)
                runs.append(frame_after(screen, bands, act))
        time.sleep(0.3)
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


def row(label: str, mpv: float, ours: float, target: float) -> bool:
    met = mpv >= target * ours
    ratio = f"{mpv / ours:.2f} times as quick{'' if met else '  MISSED'}"
    print(f"  {label:34} {ours:6.2f} s, mpv {mpv:6.2f} s: {ratio}", flush=True)
    return met


def jumps(screen: Screen, program: str, case: Case, scratch: Path) -> list[bool]:
    command, last = compare_command(program, case.clips), case.frames - 1
    end, code = from_cold(screen, command, case, lambda: screen.press("End"))
    assert code == last % LOOP_FRAMES, f"End showed {code}"
    scrub, code = from_cold(screen, command, case, lambda: screen.click(SCRUB_X, TIMELINE_Y))
    frame = scrubbed_frame(case, code)
    return [
        row(f"{case.name}, to the end", mpv_to(screen, case, last, scratch), end, case.target),
        row(f"{case.name}, a scrub", mpv_to(screen, case, frame, scratch), scrub, case.target),
    ]


def still(program: str, case: Case, scratch: Path) -> bool:
    """No index can be kept under a file, so every run is cold."""
    clip, frame, image = case.clips[0], case.frames - 2, scratch / "still.png"
    no_cache = f"XDG_CACHE_HOME={clip}"
    return race(
        case.name,
        ["env", no_cache, program, "still", clip, "--frame", str(frame), "-o", image],
        [*FFMPEG, "-ss", str(frame / FPS), "-i", clip, "-frames:v", "1", image],
        1,
    )


def main(clipjury: str) -> int:
    program, every_case = str(Path(clipjury).resolve()), cases()
    with tempfile.TemporaryDirectory() as name, virtual_screen() as screen:
        screen.env["ALSOFT_DRIVERS"] = "null"
        print("From cold, beside mpv")
        met = [one for case in every_case for one in jumps(screen, program, case, Path(name))]
        print("still of the first clip's last frame but one, beside ffmpeg -ss")
        met += [still(program, case, Path(name)) for case in every_case]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
