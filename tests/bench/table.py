"""Prints the table of docs/reference/performance.md, and exits with 1 if an aim is missed.

usage: table.py CLIPJURY [PART...]
"""

from __future__ import annotations

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import browser
import cold
import commands
import first_init
import memory
import picking
import scaling
import set_up
import stepping
import wall
from figures import HEADER, Figure

PARTS: dict[str, Callable[[str], Iterator[Figure]]] = {
    "stepping": stepping.figures,
    "picking": picking.figures,
    "wall": wall.figures,
    "cold": cold.figures,
    "memory": memory.figures,
    "browser": browser.figures,
    "commands": commands.figures,
    "scaling": scaling.figures,
    "first_init": first_init.figures,
    "set_up": set_up.figures,
}


def main(program: str, *parts: str) -> int:
    if not set(parts) <= set(PARTS):
        sys.exit(f"The parts are {', '.join(PARTS)}.")
    print(HEADER, flush=True)
    missed = False
    for part in parts or PARTS:
        # So that the user's own cache and list of studies are neither used nor changed.
        with tempfile.TemporaryDirectory() as home:
            for kind in ("CACHE", "DATA", "STATE"):
                os.environ[f"XDG_{kind}_HOME"] = f"{home}/{kind}"
            os.environ["ALSOFT_DRIVERS"] = "null"
            for figure in PARTS[part](str(Path(program).resolve())):
                print(figure.row(), flush=True)
                missed |= not figure.met()
    return int(missed)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(main(*sys.argv[1:]))
