"""From a folder to the first score, with no file edited by hand."""

import os
import time
import tomllib

from barcode import make_clip
from drag_and_drop import drop
from harness import WindowTest, wait_until

TAB_UNDERLINE = 78  # Its place down the screen.
ROW_HEIGHT = 60
FIRST_MODEL, SECOND_MODEL = 480, 880  # The middles of their columns.


class SetupTest(WindowTest):
    def clip(self, name, clip_id):
        file = make_clip(self.folder / "downloads" / name, clip_id, (640, 360), 4)
        os.utime(file, (clip_id, clip_id))
        return file

    def study(self):
        file = self.folder / "downloads" / "study.toml"
        return tomllib.loads(file.read_text()) if file.exists() else {}

    def wait_for_entries(self, kind, count):
        wait_until(lambda: len(self.study().get(kind, [])) == count, f"{count} of {kind}")

    def open_downloads(self):
        self.wait_for_page()
        drop(self.screen, [self.folder / "downloads"], 900, 500)
        wait_until(lambda: self.accent_shows(0, TAB_UNDERLINE, 120, 1), "the grid")

    def chosen_cell(self, x):
        """How far down the chosen cell is, once it is in the column at `x`."""
        rows = range(140, 400)  # Above a dialog, which has the accent too and may still be drawn.
        return wait_until(lambda: [y for y in rows if self.accent_shows(x, y, 1, 1)], "it")[-1] - 20

    def start_scoring(self, panes):
        """Presses Enter until the clips appear. Gives the clip in each pane."""

        def trial():
            self.screen.press("Return")
            time.sleep(0.3)
            return [seen.clip_id for seen in self.readings()]

        wait_until(trial, "a trial")
        return [s.clip_id for s in self.wait_for(lambda seen: len(seen) == panes, "every pane")]

    def test_a_dropped_folder_is_scored_under_the_edited_rubric(self):
        for clip_id, name in enumerate(["veo/tea_1.mp4", "kling/tea_1.mp4"]):
            self.clip(name, clip_id)
        with self.window():
            self.open_downloads()
            self.screen.press("c", "2", "comma", "5", "Return", *"yen", "Return")
            self.screen.press("Return", "e", "7", "Return")
            self.start_scoring(panes=2)
            self.screen.press("3")
            self.wait_for_scored(self.folder / "downloads", 1)
        self.assertEqual(self.study()["model"][0], {"name": "kling", "audio": False, "price": 2.5})
        self.assertEqual(self.study()["currency"], "yen")
        rubric = tomllib.loads(self.command("rubric", self.folder / "downloads"))
        # Silent clips at one seed leave out the axes for sound and for seeds.
        self.assertEqual([axis["weight"] for axis in rubric["axis"]], [7, 25, 20])

    def test_downloads_with_random_names_are_dropped_on_an_empty_grid(self):
        names = ["f3a91c.mp4", "07be22.mp4", "c4d0aa.mp4", "5e1b7f.mp4"]
        files = [self.clip(name, clip_id) for clip_id, name in enumerate(names)]
        (self.folder / "list.txt").write_text("tea: A cup of tea.\ncat: A cat.\n")
        with self.window():
            self.open_downloads()
            drop(self.screen, [self.folder / "list.txt"], 900, 700)
            self.wait_for_entries("prompt", 2)
            self.screen.press("m", *"veo", "Return", "m", *"wan", "Return")
            self.wait_for_entries("model", 2)
            # The models' names are one row above the chosen cell.
            heading = self.chosen_cell(SECOND_MODEL) - ROW_HEIGHT
            drop(self.screen, files[1::-1], FIRST_MODEL, heading)
            self.wait_for_entries("clip", 2)
            self.screen.press("Right", "Down", "space", "Down", "space", "Return")
            self.assertIn(sorted(self.start_scoring(panes=2)), ([0, 2], [1, 3]))
        placed = [(clip["model"], clip["prompt"], clip["file"]) for clip in self.study()["clip"]]
        cells = [(model, prompt) for model in ("veo", "wan") for prompt in ("tea", "cat")]
        self.assertEqual(placed, [(*cell, name) for cell, name in zip(cells, names)])
