"""The browser pack: its size and fidelity, its waits beside mpv's, and its memory."""

from __future__ import annotations

import base64
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from barcode import HEIGHT, WIDTH, Screen, virtual_screen
from browsers import chromium_options, wait_until
from figures import LEVEL, Figure
from players import four_clips, mpv_command
from race import BAKEOFF, run
from stepping import LAST_FRAME, PANES, START_FRAME, Player, first_picture, opened, playing

TRIALS, PROMPTS, UNDOS, PLAYS = 30, 5, 3, 5


class BrowserScreen(Screen):
    """A browser sets each pixel's fourth byte, and black then looks like green two bytes on."""

    def grab(self, x: int = 0, y: int = 0, width: int = WIDTH, height: int = HEIGHT) -> bytes:
        pixels = bytearray(super().grab(x, y, width, height))
        pixels[3::4] = bytes(width * height)
        return bytes(pixels)


def make_pack(program: str, study: Path, out: Path) -> float:
    return run(program, "pack", study, "--web", "--for", out.stem, "--out", out).seconds


def data_of(pack: Path) -> Any:
    return json.loads((pack / "files/pack.js").read_text().partition("=")[2].strip(" ;\n"))


def raw_stream(pack: Path, clip: dict[str, Any]) -> bytes:
    """The clip as H.264 with start codes, for the ffmpeg program to read."""
    coded = base64.b64decode((pack / f"files/{clip['pictures']}.js").read_text().split('"')[3])
    record = base64.b64decode(clip["description"])
    sequence_end = 8 + int.from_bytes(record[6:8])
    picture_length = int.from_bytes(record[sequence_end + 1 : sequence_end + 3])
    units = [record[8:sequence_end], record[sequence_end + 3 :][:picture_length]]
    at = 0
    while at < len(coded):
        length = int.from_bytes(coded[at : at + 4])
        units.append(coded[at + 4 : at + 4 + length])
        at += 4 + length
    return b"".join(b"\0\0\0\1" + unit for unit in units)


def luma_psnr(program: str, stream: bytes, clip: dict[str, Any], original: Path) -> float:
    """Against the part of the original that is shown, which is its middle."""
    by_number = "settb=1,setpts=N"
    left, top = "round((iw-ow)/2+0.01)", "round((ih-oh)/2+0.01)"
    crop = f"crop={clip['width']}:{clip['height']}:{left}:{top}"
    probe = subprocess.check_output([program, "probe", str(original), "--format", "json"])
    to_bt709 = "colormatrix=bt601:bt709," if json.loads(probe)["matrix"] == "bt601" else ""
    graph = f"[0:v]{by_number}[a];[1:v]{to_bt709}{crop},{by_number}[b];[a][b]psnr=shortest=1"
    command = ["ffmpeg", "-f", "h264", "-i", "-", "-i", str(original), "-lavfi", graph]
    done = subprocess.run(
        [*command, "-an", "-f", "null", "-"], input=stream, check=True, capture_output=True
    )
    return float(re.findall(rb"PSNR y:([\d.]+)", done.stderr)[-1])


def bakeoff_pack(program: str, folder: Path) -> Iterator[Figure]:
    study, pack, zipped = folder / "bakeoff", folder / "bakeoff-pack", folder / "bakeoff.zip"
    start = [program, "init", str(BAKEOFF), "--out", str(study), "--pattern", "{prompt}/{model}"]
    subprocess.run(start, check=True, capture_output=True)
    run(program, "check", study)
    first, second = (make_pack(program, study, out) for out in (zipped, folder / "second.zip"))
    subprocess.run([sys.executable, "-m", "zipfile", "-e", zipped, pack], check=True)
    data = data_of(pack)
    clips, key = data["clips"], study / f"packs/{data['id']}.trials.json"
    originals = {
        item["clips"][0]: BAKEOFF / item["prompt"] / f"{item['model']}.mp4"
        for item in json.loads(key.read_text())["items"]
    }
    levels = [
        luma_psnr(program, raw_stream(pack, clips[n]), clips[n], file)
        for n, file in originals.items()
    ]
    megabytes = zipped.stat().st_size / 1e6
    before = sum(file.stat().st_size for file in originals.values()) / 1e6
    yield Figure("Browser pack, size", megabytes, "MB", "originals", before, 1.25)
    yield Figure("Browser pack, worst luma PSNR", min(levels), "dB", "floor", 45, 1, True)
    yield Figure("Browser pack, second rater", second, "s", "first", first, 0.15)


def long_pack(program: str, folder: Path) -> Path:
    """Five prompts of four 1080p clips, over enough axes for the trials.

    Only three trials' clips are held at a time, so every trial reads and decodes its own afresh.
    """
    study = folder / "long"
    for model, clip in enumerate(four_clips()):
        (study / f"model{model}").mkdir(parents=True)
        for prompt in range(PROMPTS):
            (study / f"model{model}" / f"p{prompt}_1.mp4").symlink_to(clip)
    pattern = ["--pattern", "{model}/{prompt}_{seed}"]
    subprocess.run([program, "init", str(study), *pattern], check=True, capture_output=True)
    axis = '[[axis]]\nid = "a{0}"\nname = "{0}"\nquestion = "?"\nweight = 1\nanchors = {1}\n'
    axes = [axis.format(number, list("abcde")) for number in range(TRIALS // PROMPTS + 1)]
    (study / "rubric.toml").write_text("".join(axes))
    make_pack(program, study, folder / "long-pack")
    return folder / "long-pack"


def tree_mib(pid: int) -> float:
    """Of the process and its descendants, with shared pages divided among those that map them."""
    try:
        own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().partition("Pss:")[2].split()[0])
        lists = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
    except (OSError, IndexError):
        return 0  # It has ended meanwhile.
    return own / 1024 + sum(tree_mib(int(child)) for text in lists for child in text.split())


def press_until_clips(screen: Screen, panes: int = PANES) -> None:
    """Enter leaves the welcome and an axis's card, and is refused in a trial with no scores."""

    def clips_are_up() -> bool:
        screen.press("Return")
        time.sleep(0.5)
        return len(screen.find_bands()) == panes

    wait_until(clips_are_up, "a trial")


@contextmanager
def page_in(
    browser: str, screen: Screen, pack: Path, profile: Path, panes: int = PANES
) -> Iterator[Player]:
    profile.mkdir()
    address = (pack / "index.html").as_uri()
    command = ["firefox-esr", "--profile", str(profile), "--offline", "--kiosk"]
    command += ["--width", str(WIDTH), "--height", str(HEIGHT), "--remote-debugging-port", "0"]
    if browser == "chromium":
        command = ["chromium", *chromium_options(profile), "--kiosk", "--log-level=3"]
        command += ["--test-type", f"--window-size={WIDTH},{HEIGHT}", "--window-position=0,0"]
    with screen.running([*command, address]) as process:
        press_until_clips(screen, panes)
        screen.press("Home")
        yield Player(screen, screen.wait_for_bands(panes), process.pid)
        process.terminate()
        process.wait()


def watch_for(condition: Callable[[], object]) -> None:
    wait_until(condition, "the screen change", every_s=0.002)


def change_trial(page: Player, key: str) -> float:
    """From near the end of one trial's clips to the start of another's."""
    started = time.monotonic()
    page.screen.press(key)
    watch_for(lambda: page.frame() < LAST_FRAME // 2)
    return (time.monotonic() - started) * 1000


def play_from_the_start(page: Player) -> float:
    page.timed(lambda: page.screen.press("Home"), 0)
    time.sleep(1)  # As long as mpv has to get ready.
    return playing(page)


def reload(page: Player) -> float:
    def clips_are_up() -> bool:
        page.screen.press("Return")
        time.sleep(0.02)
        return all(page.screen.read(band) for band in page.bands)

    time.sleep(0.5)
    started = time.monotonic()
    page.screen.press("F5")
    watch_for(lambda: not page.screen.read(page.bands[0]))
    watch_for(clips_are_up)
    return (time.monotonic() - started) * 1000


def trials(page: Player, pack: Path) -> tuple[list[float], list[float]]:
    """Each trial's memory, and the milliseconds until the next. In each it plays, jumps to the end
    and steps back. Every tenth is zoomed as well."""
    sizes, waits = [], []
    axes = [trial["axis"] for trial in data_of(pack)["trials"]]
    for trial in range(TRIALS):
        time.sleep(1)
        page.timed(lambda: page.screen.press("End", "comma"), LAST_FRAME - 1)
        if trial % 10 == 0:
            page.screen.press("z", "comma", "comma")
            time.sleep(2)
        sizes.append(tree_mib(page.pid))
        page.screen.press("f", "3", "3", "3", "3")
        time.sleep(1)
        if axes[trial + 1] == axes[trial]:
            waits.append(change_trial(page, "Return"))
        else:
            page.screen.press("Return")
            wait_until(lambda: not page.screen.read(page.bands[0]), "the axis end")
        press_until_clips(page.screen)
    return sizes, waits


def undo(page: Player) -> float:
    """Milliseconds from Undo in a new trial, on its last frame, until the one before is up."""
    waits = []
    page.screen.press("3", "3", "3", "3")
    for _ in range(UNDOS):
        page.screen.press("Return")
        time.sleep(2)
        page.timed(lambda: page.screen.press("End"), LAST_FRAME)
        time.sleep(2)
        waits.append(change_trial(page, "BackSpace"))
        time.sleep(0.5)  # A score that comes with the very first refresh is refused.
        page.screen.press("3")
    return statistics.median(waits)


def figures(program: str) -> Iterator[Figure]:
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    with scratch as name, virtual_screen() as display:
        screen = BrowserScreen(display.env["DISPLAY"])
        folder = Path(name)
        screen.env["HOME"] = name
        if BAKEOFF.is_dir():
            yield from bakeoff_pack(program, folder)
        pack = long_pack(program, folder)
        command = mpv_command(four_clips())
        with opened(screen, command) as mpv:
            rate = playing(mpv)
        with opened(screen, command) as mpv:
            mpv.walk_to(START_FRAME)
            step = statistics.median(mpv.step(1, 0.25) for _ in range(11))
        start = first_picture(screen, command, mpv.bands)
        for browser in ("Chromium", "Firefox"):
            with page_in(browser.lower(), screen, pack, folder / browser) as page:
                page.timed(lambda: screen.press("Home"), 0)
                for way, move in (("forward", 1), ("back", -1)):
                    own = statistics.median(page.step(move, 0.15) for _ in range(START_FRAME))
                    yield Figure(f"{browser}, step {way}", own, "ms", "mpv forward", step, 1)
                own = statistics.median(play_from_the_start(page) for _ in range(PLAYS))
                yield Figure(f"{browser}, play", own, "fps", "mpv", rate, 1 / LEVEL, True)
                sizes, waits = trials(page, pack)
                back = undo(page)
            wait = statistics.median(waits)
            yield Figure(f"{browser}, next trial", wait, "ms", "mpv's start", start, LEVEL)
            yield Figure(f"{browser}, Undo into a trial", back, "ms", "mpv's start", start, LEVEL)
            yield Figure(f"{browser}, memory", max(sizes), "MiB", "limit", 1024, 1)
