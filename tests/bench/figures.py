"""One row of the benchmarks' table: what clipjury took, beside something else."""

from __future__ import annotations

from dataclasses import dataclass

HEADER = "| Work | clipjury | Beside | Ratio | Aim |\n|---|---|---|---|---|"
# No wait may be longer than this many times what ffmpeg or mpv needs.
LEVEL = 1.2


def rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}" if value >= 1 else f"{value:.2g}"


@dataclass(frozen=True)
class Figure:
    work: str
    ours: float
    unit: str
    beside: str
    other: float
    aim: float | None  # The most that the ratio may be; or the least, where more is better.
    more_is_better: bool = False

    def ratio(self) -> float:
        return self.ours / self.other

    def met(self) -> bool:
        if self.aim is None:
            return True
        return self.ratio() >= self.aim if self.more_is_better else self.ratio() <= self.aim

    def row(self) -> str:
        ratio = f"{self.ratio():.2f}" if self.ratio() >= 0.1 else rounded(self.ratio())
        aim = "" if self.aim is None else f"{'≥' if self.more_is_better else ''}{self.aim:.3g}"
        cells = (
            self.work,
            f"{rounded(self.ours)} {self.unit}".strip(),
            f"{self.beside} {rounded(self.other)}",
            ratio,
            aim if self.met() else f"{aim}, **missed**",
        )
        return f"| {' | '.join(cells)} |"
