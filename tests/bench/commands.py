"""Every command that takes any time, beside the least that ffmpeg needs for its work."""

from __future__ import annotations

import itertools
import json
import random
import shlex
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from barcode import make_clip
from figures import Figure
from race import BAKEOFF, FFMPEG, SHARED_CLIPS, Command, Cost, for_each, race, run, run_uncached
from studies import add_rater, fill, make_study

# The encoders' settings, from src/reel/encode_reel.cpp and src/media/encode/.
REEL = (
    "-c:v libx264 -g 48 -sc_threshold 0 -pix_fmt yuv420p"
    " -c:a aac -aac_coder fast -b:a 192k -ar 48000 -ac 2 -movflags +faststart"
).split()
PREVIEW, FULL_SIZE = "-preset veryfast -crf 23".split(), "-preset medium -crf 18".split()
WEB = (
    "-c:v libx264 -preset veryfast -g 12 -sc_threshold 0 -c:a flac -x264-params qp=22:ipratio=1"
    ":pbratio=1.2:bframes=3:b-adapt=0:psy=0:subme=7:trellis=1:partitions=i8x8,i4x4"
).split()
NOWHERE = ("-f", "null", "-")
GENERATED = ("hy1.5_t2v.mp4", "Wan2.2_5B_t2v.mp4", "A_kitchen_*.mp4")
LOGO_CLIPS, LOGO_FRAMES, PAGE_VIDEOS = 6, 37, 3


def inputs_of(clips: list[Path]) -> list[str]:
    return [word for clip in clips for word in ("-i", str(clip))]


def strip(
    clips: list[Path], pane: str, output: Path, stack: str = "hstack", full_size: bool = False
) -> Command:
    """The output options for the clips in one row or column, with the last one's sound."""
    panes = range(len(clips))
    scaler, quality = ("bicubic", FULL_SIZE) if full_size else ("bilinear", PREVIEW)
    fitted = f"scale={pane}:flags={scaler}:force_original_aspect_ratio=decrease,pad={pane}:-1:-1"
    graph = "".join(f"[{n}:v]{fitted}[{stack}{n}];" for n in panes)
    graph += "".join(f"[{stack}{n}]" for n in panes) + f"{stack}={len(clips)}[{stack}]"
    streams = ["-map", f"[{stack}]", "-map", f"{len(clips) - 1}:a?", "-r", "24"]
    return ["-filter_complex", graph, *streams, *REEL, *quality, output]


def of_clips(program: str, clips: list[Path], scratch: Path) -> Iterator[Figure]:
    clip, image, reel = clips[0], scratch / "still.png", scratch / "reel.mp4"
    decode: Command = [*FFMPEG, "-i", clip, "-an", *NOWHERE]
    compare = ["-lavfi", "[1:v]split[a][b];[0:v][a]psnr[c];[c][b]ssim", "-an", *NOWHERE]
    works: dict[str, tuple[Command, Command]] = {
        "`probe`": (["probe", clip], decode),
        "`analyse`": (["analyse", clip], decode),
        "`measure`": (["measure", clip, clip], [*FFMPEG, *inputs_of([clip, clip]), *compare]),
        "`still`, first frame": (
            ["still", clip, "--frame", "0", "-o", image],
            [*FFMPEG, "-i", clip, "-frames:v", "1", image],
        ),
        "`reel --preview` of three clips": (
            ["reel", *clips, "--preview", "-o", reel],
            [*FFMPEG, *inputs_of(clips), *strip(clips, "802:452", reel)],
        ),
        "`reel` of three clips": (
            ["reel", *clips, "-o", reel],
            [*FFMPEG, *inputs_of(clips), *strip(clips, "1272:716", reel, full_size=True)],
        ),
    }
    for work, (ours, theirs) in works.items():
        yield race(work, lambda: run_uncached(program, *ours), [theirs])


def of_study(program: str, clips: list[Path], prompts: int, scratch: Path) -> Iterator[Figure]:
    study, numbers = scratch / "study", itertools.count()
    files = fill(study, clips, prompts)
    scenes = [files[prompt::prompts] for prompt in range(prompts)]

    def new(name: str = "") -> Path:
        return scratch / f"{next(numbers)}{name}"

    def timed(work: str, ours: Callable[[], Cost], theirs: list[Command]) -> Figure:
        return race(f"{work}, {len(files)} clips", ours, theirs)

    def decoding(frames: Callable[[int], int]) -> list[Command]:
        return for_each(
            files, lambda n, at: ["-map", f"{n}:v", "-frames:v", str(frames(at)), *NOWHERE]
        )

    def writing(some: list[Path], options: list[str], name: str) -> list[Command]:
        return for_each(some, lambda n, _: ["-map", str(n), *options, new(name)])

    init = [program, "init", str(study), "--pattern", "{model}/{prompt}", "--out"]
    yield timed("First `init`", lambda: run_uncached(*init, new()), decoding(lambda _: 1))
    make_study(program, study)
    viewer = [str(study), "--rater", "organiser"]
    logos = decoding(lambda at: LOGO_FRAMES if at % prompts < LOGO_CLIPS else 1)
    yield timed("First `check`", lambda: run_uncached(program, "check", *viewer), logos)

    def collect() -> Cost:
        cost = run(program, "collect", study, returned)
        next(study.glob("scores/guest.*")).unlink()
        return cost

    add_rater(study, "guest")
    returned = (study / "scores/guest.sqlite").rename(new(".sqlite"))
    run(program, "check", *viewer)
    quick: list[Callable[[], Cost]] = [
        lambda: run(program, "init", study),
        lambda: run(program, "check", *viewer),
        lambda: run(program, "status", study),
        lambda: run(program, "report", *viewer),
        lambda: run(program, "gate", *viewer, "--baseline", "m0"),
        collect,
        lambda: run(program, "repeat", study, "--out", new()),
    ]
    opening: Command = [*FFMPEG, "-i", files[0], "-frames:v", "1", "-an", *NOWHERE]
    others = [timed("Slowest other command", one, [opening]) for one in quick]
    yield max(others, key=Figure.ratio)

    run(program, "selects", *viewer, "--out", scratch / "selects")
    chosen = sorted((scratch / "selects").glob("*.mp4"))
    copy = ["-c", "copy"]
    yield timed(
        "`selects`",
        lambda: run(program, "selects", *viewer, "--out", new()),
        writing(chosen, copy, ".mp4"),
    )
    yield timed(
        "`reel --preview`",
        lambda: run(program, "reel", *viewer, "--preview", "-o", new(".mp4")),
        [[*FFMPEG, *inputs_of(scene), *strip(scene, "700:400", new(".mp4"))] for scene in scenes],
    )
    yield timed(
        "`report -o page.html`",
        lambda: run(program, "report", *viewer, "-o", new(".html")),
        [
            [*FFMPEG, *inputs_of(scene), *strip(scene, "394:222", new(".mp4"))]
            + [*strip(scene, "480:270", new(".mp4"), "vstack")]
            for scene in scenes[:PAGE_VIDEOS]
        ],
    )
    yield timed(
        "`pack`",
        lambda: run(program, "pack", study, "--out", new()),
        writing(files, copy, ".mp4"),
    )
    yield timed(
        "First `pack --web`",
        lambda: run_uncached(program, "pack", study, "--web", "--for", "a", "--out", new(".zip")),
        writing(files, WEB, ".mkv"),
    )


def generating(program: str, clip: Path, count: int, scratch: Path) -> Figure:
    """The model is ffmpeg, encoding a clip again. Alone, it makes the same clips one by one,
    and then decodes them all, as `generate` does to find damage."""
    model = [*FFMPEG, "-i", str(clip), *PREVIEW]
    (prompts := scratch / "prompts.txt").write_text("".join(f"Kite {n}\n" for n in range(count)))

    def ours() -> Cost:
        with tempfile.TemporaryDirectory() as study:
            run(program, "init", prompts, "--out", study, "--models", "only")
            manifest, command = Path(study, "study.toml"), json.dumps([*model, "{output}"])
            text = manifest.read_text().replace("[[model]]", f"[[model]]\ncommand = {command}")
            manifest.write_text(text)
            return run_uncached(program, "generate", study, "--yes", "--seeds", "1")

    made = str(scratch / "made.mp4")
    check = [*FFMPEG, "-stream_loop", str(count - 1), "-i", made, *NOWHERE]
    script = " && ".join(map(shlex.join, [*[[*model, made]] * count, check]))
    return race(f"`generate`, {count} clips", ours, [["sh", "-c", script]])


def large_csv(program: str, scratch: Path) -> Figure:
    axes = ("prompt_adherence", "motion_artefacts", "subject_consistency")
    chance, table = random.Random(1), scratch / "scores.csv"
    with table.open("w") as rows:
        print("rater,model,prompt,seed,axis,score", file=rows)
        for prompt in itertools.takewhile(lambda _: rows.tell() < 60 << 20, itertools.count()):
            for rater, model, seed, axis in itertools.product(range(3), range(5), range(3), axes):
                clip = f"video-model-{model},shot-list-prompt-{prompt},{seed}"
                print(f"rater-{rater},{clip},{axis},{chance.randint(1, 5)}", file=rows)
    peak = run(program, "report", "--scores", table).mebibytes
    return Figure("`report` of a 60 MiB CSV, memory", peak, "MiB", "limit", 300, 1)


def figures(program: str) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if SHARED_CLIPS.is_dir():
            scene = sorted((BAKEOFF / "tea-advert").glob("*.mp4"))
            generated = [next((SHARED_CLIPS / "generators").glob(name)) for name in GENERATED]
        else:
            scene = generated = [
                make_clip(scratch / f"{n}.mp4", n, (1280, 720), 96, "24", True) for n in range(3)
            ]
        yield from of_clips(program, scene, scratch)
        for prompts in (3, 30):
            yield from of_study(program, generated, prompts, scratch / f"of {prompts}")
        for count in (3, 30):
            yield generating(program, generated[0], count, scratch)
        yield large_csv(program, scratch)
