"""A first `init` of 300 clips against one of 3,000, for each way that a folder is read."""

from __future__ import annotations

import json
import struct
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from figures import Figure
from race import run_uncached
from scaling import FIRST_RUNS, growth

MODELS = ("veo", "wan", "ltx")
CATEGORIES = 10

# Gives the name of a model's clip for a prompt, and writes what goes with it.
Layout = Callable[[Path, str, int], str]


def text_of(prompt: int) -> str:
    return f"A red kite rises over beach number {prompt}."


def by_names(_folder: Path, model: str, prompt: int) -> str:
    return f"{model}/shot{prompt}_42"


def by_workflows(folder: Path, model: str, prompt: int) -> str:
    name = f"ComfyUI_{prompt * len(MODELS) + MODELS.index(model) + 1:05}_"
    graph = {
        "1": {"class_type": "UNETLoader", "inputs": {"unet_name": f"{model}.safetensors"}},
        "2": {"class_type": "CLIPTextEncode", "inputs": {"text": text_of(prompt)}},
        "3": {"class_type": "KSampler", "inputs": {"model": ["1", 0], "positive": ["2", 0]}},
        "4": {"class_type": "SaveVideo", "inputs": {"video": ["3", 0]}},
    }
    (folder / f"{name}.json").write_text(json.dumps(graph))
    return name


def by_categories(folder: Path, model: str, prompt: int) -> str:
    line, category = divmod(prompt, CATEGORIES)
    if model == MODELS[0]:
        with (folder / f"kind{category}.txt").open("a") as lines:
            print(text_of(prompt), file=lines)
    return f"{model}/kind{category}/{line + 1:04}"


def fill(folder: Path, layout: Layout, clips: int, clip: bytes) -> Path:
    folder.mkdir()
    for prompt in range(clips // len(MODELS)):
        for model in MODELS:
            file = folder / f"{layout(folder, model, prompt)}.mp4"
            file.parent.mkdir(parents=True, exist_ok=True)
            # An MP4 box that players skip, so that no two files are the same.
            file.write_bytes(clip + struct.pack(">I4sII", 16, b"free", prompt, MODELS.index(model)))
    return folder


def first_init(program: str, folder: Path) -> float:
    with tempfile.TemporaryDirectory(dir=folder.parent) as out:
        return run_uncached(program, "init", folder, "--out", out).seconds


def figures(program: str) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        source = "-f lavfi -i testsrc2=s=320x180:d=1 -pix_fmt yuv420p".split()
        subprocess.run(["ffmpeg", "-v", "error", *source, root / "clip.mp4"], check=True)
        clip = (root / "clip.mp4").read_bytes()
        for layout in (by_names, by_workflows, by_categories):
            name = layout.__name__.replace("_", " ")
            small, large = (fill(root / f"{name} {n}", layout, n, clip) for n in (300, 3000))
            times = [
                (first_init(program, small), first_init(program, large)) for _ in range(FIRST_RUNS)
            ]
            yield growth(f"First `init` {name}", "s", 300, times, 10)
