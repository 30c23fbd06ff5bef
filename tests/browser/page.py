"""What the browser tests share: small studies, and the page as a rater works it."""

import csv
import io
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from barcode import CELLS, FRAME_BITS
from browsers import Browser, wait_until
from webkit import WebKit

CLIPJURY = str(Path(os.environ["CLIPJURY"]).resolve())

# Each visible pane's barcode, as a number. A picture lies in the middle of its canvas.
READ_CODES = """[...document.querySelectorAll("[data-index]:not([hidden]) canvas")].map((c) => {
  const row = c.getContext("2d").getImageData(0, c.height >> 1, c.width, 1).data;
  const cell = (i) => row[4 * Math.floor(c.width * (0.1 + 0.8 * (i + 0.5) / %d)) + 1];
  let code = 0;
  for (let bit = 0; bit < %d; bit++) code |= (cell(bit + 1) > 127) << bit;
  return code;
})""" % (CELLS, CELLS - 2)

# No key is waiting, a trial has been on screen, and what was last asked for has been drawn.
AT_REST = """new Promise((done) => {
  let calm = 0;
  const look = () => {
    const busy = document.querySelector(
      "body[aria-busy=true], #trial:not([hidden]) [aria-busy=true]");
    calm = busy || !document.querySelector("main:not([hidden])") ? 0 : calm + 1;
    if (calm > 1) done(); else requestAnimationFrame(look);
  };
  look();
})"""


def only_in(*browsers, because):
    return unittest.skipUnless(os.environ["BROWSER"] in browsers, because)


def rubric(*axes):
    """Each axis is its id and any further lines."""
    return "".join(
        f'[[axis]]\nid = "{name}"\nname = "{name}"\nquestion = "?"\nweight = 1\n'
        f'anchors = ["a", "b", "c", "d", "e"]\n{more}\n'
        for name, more in axes
    )


class Page:
    def __init__(self, tab):
        self.tab = tab
        self.rest()

    def rest(self):
        self.tab.value(AT_REST)

    def press(self, *keys):
        self.tab.press(*keys)
        self.rest()

    def click(self, selector, pointer="mouse", at=(0.5, 0.5)):
        self.tab.drag(selector, at, pointer=pointer)
        self.rest()

    def text(self, selector="body"):
        return self.tab.value(f"document.querySelector({json.dumps(selector)}).innerText")

    def readings(self):
        """The clip and the frame in each pane, in reading order."""
        return [divmod(code, 1 << FRAME_BITS) for code in self.tab.value(READ_CODES)]

    def clips(self):
        return [clip for clip, _ in self.readings()]

    def scores(self):
        """As the panes show them; 0 for none."""
        return self.tab.value(
            """[...document.querySelectorAll(".pane[data-index]")].map(
                 (pane) => Number(pane.querySelector("[aria-pressed=true]")?.innerText ?? 0))"""
        )

    def save(self):
        folder = self.tab.browser.downloads
        before = set(folder.glob("*.json"))

        def arrived():
            whole = [f for f in set(folder.glob("*.json")) - before if f.read_bytes()[-1:] == b"\n"]
            return whole and whole[0]

        self.press("Control+s")
        return wait_until(arrived, "the saved file")

    def load(self, file):
        self.tab.choose_file("#chooser", file)
        wait_until(lambda: self.text("#notice"), "the file being read")
        self.rest()


class PageTest(unittest.TestCase):
    """The tests of a class share one browser. Each has a study, and so a record, of its own."""

    gpu = False

    @classmethod
    def setUpClass(cls):
        home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.home = Path(cls.enterClassContext(home))
        cls.start_browser()
        cls.addClassCleanup(lambda: cls.browser.kill())

    @classmethod
    def start_browser(cls):
        name = os.environ["BROWSER"]
        cls.browser = WebKit(cls.home) if name == "webkit" else Browser(name, cls.home, cls.gpu)

    @classmethod
    def crash_and_restart(cls):
        cls.browser.kill()
        cls.start_browser()

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.study = self.folder / "study"
        self.tabs = []

    def tearDown(self):
        self.browser.send("session.status")
        logged = [event.get("params", {}) for event in self.browser.events]
        errors = [entry["text"] for entry in logged if entry.get("level") == "error"]
        # Firefox logs what the policy refuses, and one test provokes that with its own server.
        errors = [text for text in errors if "http://127.0.0.1" not in text]
        self.browser.events.clear()
        for tab in self.tabs:
            if tab.browser is self.browser:
                tab.send("browsingContext.close")
        self.assertEqual(errors, [])

    def command(self, *arguments):
        environment = {k: v for k, v in os.environ.items() if not k.startswith("XDG_")}
        done = subprocess.run(
            [CLIPJURY, *map(str, arguments)],
            env={**environment, "HOME": str(self.folder)},
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def clip(self, model, prompt="tea", seed=1):
        (self.study / model).mkdir(parents=True, exist_ok=True)
        return self.study / model / f"{prompt}_{seed}.mp4"

    def make_study(self, *axes, repeats=0):
        pattern = "{model}/{prompt}_{seed}"
        self.command("init", self.study, "--pattern", pattern, "--rubric", "standard")
        self.edit(r"(?m)^repeats = .*", f"repeats = {repeats}")
        if axes:
            (self.study / "rubric.toml").write_text(rubric(*axes))

    def edit(self, pattern, replacement):
        manifest = self.study / "study.toml"
        text, count = re.subn(pattern, lambda _: replacement, manifest.read_text(), count=1)
        self.assertEqual(count, 1, pattern)
        manifest.write_text(text)

    def pack(self, name="pack"):
        self.command("pack", self.study, "--web", "--for", "Rita", "--out", self.folder / name)
        return self.folder / name

    def open_tab(self, pack, before=""):
        self.tabs.append(self.browser.open(pack / "index.html", before))
        return self.tabs[-1]

    def open(self, pack, before=""):
        return Page(self.open_tab(pack, before))

    def first_trial(self, pack, before=""):
        page = self.open(pack, before)
        page.press("Enter", "Enter")
        return page

    def report(self, form):
        return self.command("report", self.study, "--rater", "organiser", "--format", form)

    def collected(self, *files):
        """{(model, prompt, axis): score}, for a study with one seed."""
        self.command("collect", self.study, *files)
        rows = csv.DictReader(io.StringIO(self.report("csv")))
        return {(row["model"], row["prompt"], row["axis"]): int(row["score"]) for row in rows}
