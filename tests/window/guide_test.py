"""The commands of the README and the guide, read from the Markdown and run in order."""

import itertools
import json
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from barcode import make_clip
from harness import CLIPJURY, WindowTest, wait_until

ROOT = Path(__file__).resolve().parents[2]
OPENS_A_WINDOW = {"setup", "score", "compare"}
# The answer key in docs/reference/demo.md. A cell has one digit for all seeds, or one for each.
ANSWER_KEY = {
    ("demo-heron", "mug"): "5 5 545 5 5",
    ("demo-heron", "can"): "5 4 5 4 4",
    ("demo-heron", "perfume"): "5 5 554 5 5",
    ("demo-otter", "mug"): "5 2 5 3 4",
    ("demo-otter", "can"): "3 5 515 5 3",
    ("demo-otter", "perfume"): "5 5 455 2 2",
    ("demo-finch", "mug"): "3 5 3 - 2",
    ("demo-finch", "can"): "5 2 454 - 5",
    ("demo-finch", "perfume"): "2 5 5 - 4",
}


def commands_in(page):
    """Each `$` line of the page's console blocks, as its words and the output shown below it."""
    for block in re.findall(r"(?ms)^```console\n(.*?)^```", (ROOT / page).read_text()):
        for entry in re.split(r"(?m)^\$ ", block)[1:]:
            line, _, shown = entry.partition("\n")
            yield shlex.split(line, comments=True), shown


def score_for(item):
    """What the answer key gives. Clips that are not the demo's get a 3."""
    row = ANSWER_KEY.get((item["model"], item["prompt"]))
    cell = row.split()[item["axis"]] if row else "3"
    return int(cell if len(cell) == 1 else cell[int(item["seed"]) - 1])


def finish_pack(study, returned):
    """Writes the file that the page saves once the study's one browser pack has been scored."""
    (plan_file,) = study.glob("packs/*.trials.json")
    plan = json.loads(plan_file.read_text())
    actions = []
    for trial, shown in enumerate(plan["trials"]):
        for pane, (item, clip) in enumerate(shown["panes"]):
            place = {"trial": trial, "pane": pane}
            frames = list(range(plan["clips"][clip]["frames"]))
            actions.append({"kind": "seen", **place, "frames": frames})
            if item not in [earlier for earlier, _ in shown["panes"][:pane]]:
                actions.append({"kind": "score", **place, "value": score_for(plan["items"][item])})
        actions.append({"kind": "next", "trial": trial})
    by = "0123456789abcdef"
    entries = [
        {**action, "by": by, "n": n, "after": by if n > 1 else "", "at": 1_700_000_000_000 + n}
        for n, action in enumerate(actions, 1)
    ]
    checksum = 2166136261
    for byte in json.dumps(entries, sort_keys=True, separators=(",", ":")).encode():
        checksum = (checksum ^ byte) * 16777619 % 2**32
    head = {"format": "clipjury-scores", "version": 1, "pack": plan_file.name.partition(".")[0]}
    returned.write_text(json.dumps({**head, "checksum": checksum, "entries": entries}))


class GuideTest(WindowTest):
    def follow(self, page):
        commands = list(commands_in(page))
        self.assertTrue(commands, f"{page} has no commands")
        for words, shown in commands:
            if words[0] in ("clipjury", "build/clipjury"):
                self.run_clipjury(words[1:], shown)
            else:
                subprocess.run(words, cwd=self.folder, check=True)

    def run_clipjury(self, arguments, shown):
        if not arguments or arguments[0] in OPENS_A_WINDOW:
            return self.open_window(arguments)
        if arguments[0] == "collect":
            finish_pack(self.folder / arguments[1], self.folder / arguments[2])
        with tempfile.TemporaryFile("w+") as output:
            status = subprocess.call(
                [CLIPJURY, *arguments],
                cwd=self.folder,
                env=self.screen.env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
            output.seek(0)
            printed = output.read()
        # Nobody scores the study that the gate is asked about, so it is open.
        self.assertEqual(status, 4 if arguments[0] == "gate" else 0, f"{arguments}\n{printed}")
        # The wording is free to change, and the figures are not.
        for figure in re.findall(r"\d+(?:\.\d+)?", shown):
            self.assertRegex(printed, rf"(?<![\d.]){re.escape(figure)}(?!\d)", arguments)
        for option, value in itertools.pairwise(arguments):
            if option in ("-o", "--out"):
                self.assertTrue((self.folder / value).exists(), arguments)

    def open_window(self, arguments):
        def drawn():
            return len(set(self.screen.grab(400, 200, 200, 500))) > 8

        with self.window(*arguments) as window:
            wait_until(lambda: drawn() or window.poll() is not None, f"the window of {arguments}")
            self.assertIsNone(window.poll(), arguments)
        wait_until(lambda: not drawn(), "the window close")

    def test_the_guide_can_be_followed_from_an_empty_folder(self):
        self.follow("docs/guide.md")

    def test_the_readme_can_be_followed_on_a_folder_of_clips(self):
        names = itertools.product(("veo", "kling"), ("tea", "cat", "bus"))
        for clip_id, (model, prompt) in enumerate(names):
            make_clip(self.folder / "shots" / model / f"{prompt}_42.mp4", clip_id, (160, 90), 4)
        self.follow("README.md")


class LinksTest(unittest.TestCase):
    def test_every_link_leads_to_a_file_and_a_heading_that_exist(self):
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
            for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, path=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
                        anchors = [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
                        self.assertIn(anchor, anchors)
