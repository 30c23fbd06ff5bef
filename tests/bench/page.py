"""Times the report's page beside `reel --preview`, and weighs the page of a larger study."""

import itertools
import random
import shutil
import sqlite3
import statistics
import sys
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from race import cost_of, scenes

TIME_TARGET = 2.0
MOST_MEGABYTES = 15
MARKS_FOR_EACH_MODEL = 6
OLD_SCORES = Path(__file__).resolve().parents[1] / "fixtures/format1/study/scores/first.sqlite"
COLUMNS = "at, kind, axis, model, prompt, seed, clip_seed, pane, panes, value, text, box"


def add_rater(folder: Path, rater: str) -> None:
    """Synthetic scores and marks, in a file of the first format, which every version reads."""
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
            mark = (chance.randrange(180), "A synthetic note.", "0.35 0.3 0.25 0.35")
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


def make_study(clipjury: str, folder: Path, clips: dict[str, Path]) -> Path:
    """`clips` has a file for each MODEL/PROMPT."""
    for name, clip in clips.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.mp4").symlink_to(clip)
    cost_of([clipjury, "init", folder, "--pattern", "{model}/{prompt}"])
    # The first format's scores were given under the rule that was the default then.
    manifest = folder / "study.toml"
    manifest.write_text(manifest.read_text().replace('= "refusals"', '= "exclude"'))
    add_rater(folder, "synthetic")
    return folder


def main(clipjury: str) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        by_prompt = scenes(Path(scratch))
        clips = {f"{c.stem}/{prompt}": c for prompt, some in by_prompt.items() for c in some}
        study = make_study(clipjury, Path(scratch, "small"), clips)
        page, reel = Path(scratch, "page.html"), Path(scratch, "reel.mp4")
        # In turns, so that a change in the machine's load falls on both.
        turns = [
            (
                cost_of([clipjury, "report", study, "--rater", "organiser", "-o", page]).wall,
                cost_of([clipjury, "reel", study, "--preview", "-o", reel]).wall,
            )
            for _ in range(3)
        ]
        ours, theirs = (statistics.median(side) for side in zip(*turns))
        print(f"The page, beside reel --preview (the target is at most {TIME_TARGET} times)")
        print(f"  {ours:.2f} s beside {theirs:.2f} s: {ours / theirs:.2f} times")

        names = (f"m{model}/p{prompt}" for model in range(5) for prompt in range(30))
        many = dict(zip(names, itertools.cycle(clips.values())))
        large = make_study(clipjury, Path(scratch, "large"), many)
        cost_of([clipjury, "report", large, "--rater", "organiser", "-o", page])
        megabytes = page.stat().st_size / 1e6
        print(f"The page of 5 models and 30 prompts (the target is under {MOST_MEGABYTES} MB)")
        print(f"  {megabytes:.1f} MB")
    return 0 if ours <= TIME_TARGET * theirs and megabytes < MOST_MEGABYTES else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
