"""Makes studies of real clips, with a synthetic rater's scores and marks."""

import itertools
import random
import shutil
import sqlite3
import struct
import tomllib
from contextlib import closing
from pathlib import Path

from race import run

MARKS_FOR_EACH_MODEL = 6
OLD_SCORES = Path(__file__).resolve().parents[1] / "fixtures/format1/study/scores/first.sqlite"
COLUMNS = "at, kind, axis, model, prompt, seed, clip_seed, pane, panes, value, text, box"


def add_rater(folder: Path, rater: str) -> None:
    """In a file of the first format, which every version reads."""
    rubric = (folder / "rubric.toml").read_text()
    study = tomllib.loads((folder / "study.toml").read_text())
    models = [model["name"] for model in study["model"]]
    chance = random.Random(rater)
    rows: list[tuple[object, ...]] = []
    for axis, clip in itertools.product(tomllib.loads(rubric)["axis"], study["clip"]):
        if axis.get("scope") != "seeds":
            level = 3.9 - 0.3 * models.index(clip["model"])
            score = min(5, max(1, round(chance.gauss(level, 0.8))))
            subject = (axis["id"], clip["model"], clip["prompt"], clip.get("seed", ""))
            rows.append(("score", *subject, None, 0, 1, score, "", None))
    for model in models:
        clips = [clip for clip in study["clip"] if clip["model"] == model]
        for clip in chance.choices(clips, k=MARKS_FOR_EACH_MODEL):
            seed = clip.get("seed", "")
            mark = (chance.randrange(30), "A synthetic note.", "0.35 0.3 0.25 0.35")
            subject = ("motion_artefacts", model, clip["prompt"], seed)
            rows.append(("mark", *subject, seed, 0, 1, *mark))
    rows.append(("reveal", None, None, None, None, None, 0, 0, 0, "", None))

    (folder / "scores").mkdir(exist_ok=True)
    file = shutil.copyfile(OLD_SCORES, folder / "scores" / f"{rater}.sqlite")
    with closing(sqlite3.connect(file)) as record, record:
        record.executescript("DELETE FROM events; DELETE FROM names")
        record.execute("UPDATE about SET rater = ?, rubric = ?", [rater, rubric])
        insert = f"INSERT INTO events (position, {COLUMNS}) VALUES ({', '.join('?' * 13)})"
        record.executemany(insert, [(at, at, *row) for at, row in enumerate(rows)])


def fill(folder: Path, clips: list[Path], prompts: int) -> list[Path]:
    """Each clip is a model, and stands for all of its prompts. Gives the files, model by model."""
    files = []
    for (model, clip), prompt in itertools.product(enumerate(clips), range(prompts)):
        files.append(folder / f"m{model}/p{prompt}.mp4")
        files[-1].parent.mkdir(parents=True, exist_ok=True)
        # An MP4 box that players skip, so that no two files are the same.
        files[-1].write_bytes(clip.read_bytes() + struct.pack(">I4sI", 12, b"free", prompt))
    return files


def make_study(program: str, folder: Path) -> None:
    """The clips are shown whole, so that ffmpeg has the same work."""
    run(program, "init", folder, "--pattern", "{model}/{prompt}")
    manifest = folder / "study.toml"
    # The first format's scores were given under the rule that was the default then.
    text = manifest.read_text().replace('= "refusals"', '= "exclude"')
    manifest.write_text(text.replace("[scoring]", "[scoring]\ntrim = false\ncrop = false"))
    add_rater(folder, "synthetic")
