"""What the window's tests share. They press real keys, and read the frame off the screen."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from barcode import virtual_screen

CLIPJURY = str(Path(os.environ["CLIPJURY"]).resolve())
PATIENCE_S = int(os.environ.get("PATIENCE_S", "60"))  # Only a failing test waits this long.


def wait_until(look, what):
    """Gives the first true value of `look()`."""
    deadline = time.monotonic() + PATIENCE_S
    while not (seen := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"never saw {what}")
        time.sleep(0.02)
    return seen


class WindowTest(unittest.TestCase):
    """Each test has a display, a home folder and a silent sound device of its own."""

    program = [CLIPJURY]
    spelled = str

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.screen = self.enterContext(virtual_screen())
        self.screen.env = {k: v for k, v in self.screen.env.items() if not k.startswith("XDG_")}
        self.screen.env.pop("WAYLAND_DISPLAY", None)
        self.screen.env.update(HOME=str(self.folder), ALSOFT_DRIVERS="null")

    def command(self, *arguments):
        """Runs a command to its end, and gives its standard output."""
        done = self.finished(*self.program, *arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.decode()

    def finished(self, *words):
        # Not a pipe: under Wine, programs that outlive the command would hold it open.
        with tempfile.TemporaryFile() as errors:
            command = list(map(self.spelled, words))
            env = self.screen.env
            done = subprocess.run(command, env=env, stdout=subprocess.PIPE, stderr=errors)
            errors.seek(0)
            done.stderr = errors.read()
        return done

    def json(self, *arguments):
        return json.loads(self.command(*arguments, "--format", "json"))

    def window(self, *arguments):
        """A context in which the window is open. It is killed at the end."""
        return self.screen.running([*self.program, *map(self.spelled, arguments)], self.folder)

    def readings(self):
        """The clip and the frame in each pane, in reading order."""
        return [seen for band in self.screen.find_bands() if (seen := self.screen.read(band))]

    def wait_for(self, test, what):
        """Gives the first readings that pass `test`."""

        def look():
            seen = self.readings()
            return [seen] if test(seen) else None

        return wait_until(look, what)[0]

    def wait_for_frames(self, *frames):
        return self.wait_for(lambda seen: tuple(s.frame for s in seen) == frames, frames)

    def wait_for_page(self):
        """Until something is drawn, and it is not clips."""

        def drawn():
            return len(set(self.screen.grab(400, 200, 200, 500))) > 8 and not self.readings()

        wait_until(drawn, "a page")

    def accent_shows(self, x, y, width, height):
        return bytes([72, 176, 240]) in self.screen.grab(x, y, width, height)

    def scored(self, study):
        return sum(rater["scored"] for rater in self.json("status", study)["raters"])

    def wait_for_scored(self, study, count):
        wait_until(lambda: self.scored(study) == count, f"{count} scores on disk")
