"""Whatever the clips' shapes, rotations and lengths, every pane has the same shape, length and
masks. This reads the pixels of the window, of both kinds of pack, and of a blind reel."""

import base64
import json
import random
import re
import subprocess
from itertools import groupby

from barcode import HEIGHT, WIDTH
from harness import WindowTest, wait_until

MODELS = ["ash", "birch", "cedar"]
SHAPES = [(640, 360), (480, 320), (320, 240), (300, 300), (270, 480), (672, 288)]
# A picture is green, with a red that counts its frames and a blue logo under the study's mask.
RED_STEP = 12
MASK = (0.42, 0.44, 0.1, 0.08)
PAINT = (
    f"geq=r={RED_STEP}*N:g=220:"
    "b='255*between(X/W,0.44,0.5)*between(Y/H,0.46,0.5)'"
)
TURNS = {0: "null", 90: "transpose=clock", 180: "hflip,vflip", 270: "transpose=cclock"}
RUBRIC = '[[axis]]\nid = "look"\nweight = 1\nanchors = ["a", "b", "c", "d", "e"]\n'
GREEN = bytes(int(level > 150) for level in range(256))


def ffmpeg(*words, data=None):
    command = ["ffmpeg", "-v", "error", "-y", *map(str, words)]
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


def film(path, shape, turn, frames):
    """A clip that is stored turned, and is displayed at `shape`."""
    path.parent.mkdir(parents=True)
    source = "color=s={}x{}:r=8,format=gbrp,".format(*shape) + f"{PAINT},{TURNS[turn]}"
    ffmpeg("-f", "lavfi", "-i", source, "-frames:v", frames, "-pix_fmt", "yuv420p", path)
    # The track's matrix, which each version of ffmpeg sets by another option.
    cos, sin = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}[turn]
    data = bytearray(path.read_bytes())
    at = data.index(b"tkhd") + 44
    for offset, value in {0: cos, 4: -sin, 12: sin, 16: cos}.items():
        start, end = at + offset, at + offset + 4
        data[start:end] = (value << 16).to_bytes(4, "big", signed=True)
    path.write_bytes(data)


class Pane:
    """What one picture shows, with its grey in fractions of its size."""

    def __init__(self, pixel, left, top, width, height):
        self.aspect = width / height
        self.frame = round(pixel(left + 8, top + 8)[2] / RED_STEP)
        inside = [
            (x / width, y / height, pixel(left + x, top + y))
            for x in range(4, width - 4, 2)
            for y in range(4, height - 4, 2)
        ]
        self.logo = sum(blue > 150 for _, _, (blue, _, _) in inside)
        grey = [(x, y) for x, y, (_, green, _) in inside if green < 100] or [(0, 0)]
        self.grey = [edge(along) for along in zip(*grey) for edge in (min, max)]


def panes_in(bgra, width):
    def pixel(x, y):
        at = 4 * (y * width + x)
        return bgra[at], bgra[at + 1], bgra[at + 2]

    green, blue = bgra[1::4].translate(GREEN), bgra[0::4].translate(GREEN)
    panes, covered = [], set()
    for run in re.finditer(b"\x01{100,}", green):
        top, left = divmod(run.start(), width)
        across = min(len(run[0]), width)
        if blue[run.start() + 8] or (top, (left + across // 2) // 100) in covered:
            continue
        below = run.start() + 8
        down = len(list(next(groupby(green[below::width]))[1]))
        columns = {x // 100 for x in range(left, left + across)}
        covered |= {(top + y, column) for y in range(down + 2) for column in columns}
        if down > 50:
            panes.append(Pane(pixel, left, top, across, down))
    return panes


def last_frame(*source, width, height, data=None):
    size = 4 * width * height
    return ffmpeg(*source, "-f", "rawvideo", "-pix_fmt", "bgra", "-", data=data)[-size:]


def annex_b(clip, coded):
    """A pack's frames have a length before each unit, and their headers are kept apart."""
    record = base64.b64decode(clip["description"])
    end = 8 + int.from_bytes(record[6:8], "big")
    units = [record[8:end], record[end:][3:][: int.from_bytes(record[end:][1:3], "big")]]
    while coded:
        end = 4 + int.from_bytes(coded[:4], "big")
        units.append(coded[4:end])
        coded = coded[end:]
    return b"".join(b"\0\0\0\1" + unit for unit in units)


class BlindnessTest(WindowTest):
    def in_window(self, study, frames):
        def look():
            panes = panes_in(self.screen.grab(), WIDTH)
            return len(panes) == len(MODELS) and panes

        def at_the_end():
            self.screen.press("End")
            panes = look()
            return panes and max(pane.frame for pane in panes) >= frames - 1 and panes

        with self.window("score", study, "--rater", "rita"):
            wait_until(lambda: self.accent_shows(0, 0, WIDTH, HEIGHT), "the first page")
            self.screen.press("Return")
            wait_until(look, "a trial")
            return wait_until(at_the_end, "the last frame")

    def in_browser_pack(self, study, out):
        self.command("pack", study, "--web", "--for", "sam", "--out", out)
        script = (out / "files/pack.js").read_text()
        panes = []
        for clip in json.loads(re.search(r"(?s)\{.*\}", script)[0])["clips"]:
            text = (out / "files" / (clip["pictures"] + ".js")).read_text()
            stream = annex_b(clip, base64.b64decode(text.split('"')[3]))
            width, height = clip["width"], clip["height"]
            source = ["-f", "h264", "-i", "-", "-vf", "format=bgra,pad=iw+2:ih"]
            picture = last_frame(*source, width=width + 2, height=height, data=stream)
            panes += panes_in(picture, width + 2)
        return panes

    def in_reel(self, study, out):
        self.command("reel", study, "--preview", "-o", out)
        probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", out]
        stream = json.loads(subprocess.check_output(probe))["streams"][0]
        width, height = stream["width"], stream["height"]
        source = ["-i", out, "-vf", "format=bgra,pad=iw+2:ih"]
        return panes_in(last_frame(*source, width=width + 2, height=height), width + 2)

    def check_alike(self, panes, aspect, frames):
        self.assertEqual([pane.frame for pane in panes], [frames - 1] * len(MODELS))
        for pane in panes:
            self.assertAlmostEqual(pane.aspect / aspect, 1, delta=0.02)
            self.assertEqual(pane.logo, 0)
            self.assertGreater(pane.grey[1] - pane.grey[0], 0.07)
            for edge, first in zip(pane.grey, panes[0].grey):
                self.assertAlmostEqual(edge, first, delta=0.025)

    def test_every_pane_has_the_same_shape_length_and_masks(self):
        for seed in range(3):
            dice = random.Random(seed)
            study = self.folder / f"study{seed}"
            shapes, lengths = dice.sample(SHAPES, 3), dice.sample(range(6, 14), 3)
            for model, shape, frames in zip(MODELS, shapes, lengths):
                film(study / model / "tea_1.mp4", shape, dice.choice(list(TURNS)), frames)
            self.command("init", study, "--pattern", "{model}/{prompt}_{seed}")
            (study / "rubric.toml").write_text(RUBRIC)
            manifest = study / "study.toml"
            text = manifest.read_text().replace("[scoring]", "[scoring]\ntrim = true\ncrop = true")
            mask = "\n[[mask]]\nx = {}\ny = {}\nwidth = {}\nheight = {}\n".format(*MASK)
            manifest.write_text(text + mask)
            pack = self.folder / f"pack{seed}"
            self.command("pack", study, "--out", pack)

            aspect, frames = sorted(width / height for width, height in shapes)[1], min(lengths)
            for place, panes in {
                "window": self.in_window(study, frames),
                "desktop pack": self.in_window(pack, frames),
                "browser pack": self.in_browser_pack(study, self.folder / f"web{seed}"),
                "reel": self.in_reel(study, self.folder / f"reel{seed}.mp4"),
            }.items():
                with self.subTest(place=place, shapes=shapes):
                    self.check_alike(panes, aspect, frames)
