"""Times `clipjury analyse` beside the ffmpeg program decoding the same clip."""

import sys
import tempfile
from pathlib import Path

from race import FFMPEG, race, scenes

TARGET = 1.5


def main(clipjury: str) -> int:
    print(f"analyse, beside decoding (the target is at most {TARGET} times)")
    with tempfile.TemporaryDirectory() as scratch:
        met = [
            race(
                f"{prompt}/{clip.stem}",
                [clipjury, "analyse", clip],
                [*FFMPEG, "-i", clip, "-an", "-f", "null", "-"],
                TARGET,
            )
            for prompt, clips in scenes(Path(scratch)).items()
            for clip in clips
        ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
