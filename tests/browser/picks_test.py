"""Picks in the page, from the pack to the report."""

import csv
import io

from barcode import make_clip
from page import PageTest

MODELS = ["ash", "birch", "cedar"]


class PicksTest(PageTest):
    def test_each_key_or_click_becomes_a_pick_of_the_clip_that_was_in_its_pane(self):
        for clip_id in range(12):
            make_clip(self.clip(MODELS[clip_id // 4], seed=clip_id % 4), clip_id, (160, 90), 4)
        self.command("init", self.study, "--pattern", "{model}/{prompt}_{seed}", "--picks")
        pack = self.pack()
        page = self.open(pack)
        page.press("Enter")
        self.assertIn("Which is the best shot", page.text())
        first = page.clips()
        page.press("4")
        self.assertIn("only 3 panes", page.text("#notice"))
        page.press("1", "Backspace")
        self.assertEqual(page.clips(), first)
        page.press("2")

        page = self.open(pack)
        page.press("Enter")
        second = page.clips()
        page.click(".pane[data-index='2'] .answer")
        page.press("0")
        self.assertIn("3 new picks", self.command("collect", self.study, page.save()))

        rows = list(csv.DictReader(io.StringIO(self.report("csv"))))
        picked = [(row["model"], int(row["seed"])) for row in rows if row["picked"] == "1"]
        self.assertEqual(len(rows), 9)
        self.assertEqual(picked, [(MODELS[clip // 4], clip % 4) for clip in (first[1], second[2])])
