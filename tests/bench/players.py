"""What the window's benchmarks share: the clips, the two players and the cost of a process."""

from __future__ import annotations

import os
import tempfile
import time
from pathlib import Path

from barcode import make_clip

CLIP_FOLDER = Path(tempfile.gettempdir()) / "clipjury-latency-clips"


def kept_clip(name: str, clip_id: int, size: tuple[int, int], frames: int) -> Path:
    """A one-keyframe clip at 25 fps, made once and kept for the next run."""
    path = CLIP_FOLDER / f"{name}.mp4"
    if not path.exists():
        make_clip(path.with_suffix(".part.mp4"), clip_id, size, frames).rename(path)
    return path


def four_clips() -> list[Path]:
    return [kept_clip(str(clip_id), clip_id, (1920, 1080), 125) for clip_id in range(4)]


def mpv_command(clips: list[Path]) -> list[str]:
    """mpv's fastest output without a GPU, with one clip, or four in a 2x2 grid."""
    grid = "[vid1][vid2][vid3][vid4]xstack=inputs=4:layout=0_0|w0_0|0_h0|w0_h0[vo]"
    options = "--no-config --really-quiet --pause --keep-open --no-audio --osd-level=0 --osc=no"
    options += " --ytdl=no --vo=x11 --profile=sw-fast --geometry=1920x1080+0+0"
    if len(clips) == 1:
        return ["mpv", *options.split(), str(clips[0])]
    others = [f"--external-file={clip}" for clip in clips[1:]]
    return ["mpv", *options.split(), f"--lavfi-complex={grid}", *others, str(clips[0])]


def compare_command(program: str, clips: list[Path], *options: str) -> list[str]:
    return [program, "compare", "--fullscreen", *options, *map(str, clips)]


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def share_of_a_core(pid: int, seconds: float) -> float:
    before = cpu_seconds(pid)
    time.sleep(seconds)
    return (cpu_seconds(pid) - before) / seconds


def wait_until_idle(pid: int, patience_s: int = 60) -> None:
    """A long clip is searched for suspects for minutes, so this may give up."""
    for _ in range(patience_s):
        if share_of_a_core(pid, 1) <= 0.05:
            return


def peak_mib(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024
