"""Times `clipjury reel --preview` beside the ffmpeg program doing scale and hstack."""

import sys
import tempfile
from pathlib import Path

from race import FFMPEG, Command, race, scenes

TARGET = 1.0
# What a preview is encoded with: see src/reel/encode_reel.cpp and src/media/encode/encoder.cpp.
ENCODER = (
    "-c:v libx264 -preset veryfast -crf 23 -g 48 -sc_threshold 0 -pix_fmt yuv420p"
    " -c:a aac -aac_coder fast -b:a 192k -ar 48000 -ac 2 -movflags +faststart"
).split()


def stacked(clips: list[Path], output: Path) -> Command:
    """The clips side by side, 480 lines high, with the first one's sound."""
    inputs = [word for clip in clips for word in ("-i", str(clip))]
    panes = range(len(clips))
    graph = "".join(f"[{n}:v]scale=-2:480:flags=bilinear[pane{n}];" for n in panes)
    graph += "".join(f"[pane{n}]" for n in panes) + f"hstack={len(clips)}[strip]"
    streams = ["-filter_complex", graph, "-map", "[strip]", "-map", "0:a"]
    return [*FFMPEG, *inputs, *streams, *ENCODER, output]


def main(clipjury: str) -> int:
    print(f"reel --preview, beside scale and hstack (the target is at most {TARGET} times)")
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "reel.mp4")
        met = [
            race(
                prompt,
                [clipjury, "reel", *clips, "--preview", "-o", output],
                stacked(clips, output),
                TARGET,
            )
            for prompt, clips in scenes(Path(scratch)).items()
        ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
