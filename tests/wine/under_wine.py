"""The window tests' harness, with the Windows program in the place of the Linux one."""

import os
import subprocess
from pathlib import Path

from harness import CLIPJURY, WindowTest

WINE = os.environ["WINE"]
CHECKOUT = Path(__file__).resolve().parents[2]


def on_drive_z(path):
    return "Z:" + str(path).replace("/", "\\")


class WineTest(WindowTest):
    program = [WINE, CLIPJURY]

    def setUp(self):
        super().setUp()
        self.screen.env.update(
            {f"XDG_{kind}_HOME": on_drive_z(self.folder / kind) for kind in ("DATA", "STATE")}
        )
        # Wine keeps to the display that it first met.
        subprocess.run([WINE, "--stop"])
        self.addCleanup(subprocess.run, [WINE, "--stop"])

    @staticmethod
    def spelled(argument):
        return on_drive_z(argument) if isinstance(argument, Path) else str(argument)

    def wine(self, *arguments):
        return self.finished(WINE, *arguments)
