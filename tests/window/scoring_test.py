"""Blind scoring, by what is on screen."""

import csv
import io
import re
import subprocess

from barcode import make_clip
from harness import WindowTest, wait_until

FRAMES = 6
MODELS = "ABC"
SEEDS = 3
# The worked example in docs/reference/statistics.md.
SCORES = {"A": [5, 3, 3, 2, 4], "B": [3, 5, 4, 4, 2], "C": [4, 4, 4, 3, 4]}
STEPPING_AXIS, SEEDS_AXIS = 2, 4


def model_of(clip_id):
    return MODELS[clip_id // SEEDS]


class ScoringTest(WindowTest):
    layout, alt_gr = "fr", "ISO_Level3_Shift"

    def make_study(self, seeds=SEEDS, axes=None):
        """With `axes`, the rubric has only those, given as (id, needs stepping)."""
        for clip_id in range(len(MODELS) * SEEDS):
            if clip_id % SEEDS < seeds:
                file = self.folder / "clips" / model_of(clip_id) / f"tea_{clip_id % SEEDS + 1}.mp4"
                make_clip(file, clip_id, (640, 360), FRAMES, sound=True)
        self.study = self.folder / "study"
        self.command("init", self.folder / "clips", "--out", self.study)
        manifest = self.study / "study.toml"
        manifest.write_text(re.sub(r"(?m)^repeats = .*", "repeats = 0", manifest.read_text()))
        if axes:
            (self.study / "rubric.toml").write_text(
                "".join(
                    f'[[axis]]\nid = "{name}"\nname = "{name}"\nquestion = "?"\nweight = 1\n'
                    f'stepping = {str(stepping).lower()}\nanchors = ["a", "b", "c", "d", "e"]\n'
                    for name, stepping in axes
                )
            )

    def scoring(self):
        return self.window("score", self.study, "--rater", "rita")

    def wait_for_trial(self, other_than=()):
        """The clip in each pane, once three clips are on screen that `other_than` does not have."""
        seen = self.wait_for(
            lambda seen: len(seen) == 3 and not {s.clip_id for s in seen} & set(other_than),
            "a new trial",
        )
        return [s.clip_id for s in seen]

    def start_axis(self):
        self.wait_for_page()
        self.screen.press("Return")

    def step_through(self):
        self.screen.press("Home", *["Right"] * (FRAMES - 1))

    def score_panes(self, clips, axis):
        panes = clips[:1] if axis == SEEDS_AXIS else clips
        self.screen.press(*(str(SCORES[model_of(clip)][axis]) for clip in panes))

    def score_axis(self, axis, trials=SEEDS, done=()):
        done = list(done)
        for _ in range(trials):
            clips = self.wait_for_trial(other_than=done)
            if axis == STEPPING_AXIS:
                self.step_through()
            self.score_panes(clips, axis)
            self.screen.press("Return")
            done += clips

    def scores(self):
        """Reveals, and gives {(model, axis): score} for a study with one seed."""
        text = self.command("report", self.study, "--rater", "rita", "--reveal", "--format", "csv")
        rows = csv.DictReader(io.StringIO(text))
        return {(row["model"], row["axis"]): int(row["score"]) for row in rows}

    def test_the_worked_example_survives_a_kill_and_refuses_an_unstepped_5(self):
        self.make_study()
        with self.scoring():
            for axis in (0, 1):
                self.start_axis()
                self.score_axis(axis)
            self.start_axis()
            before = self.wait_for_trial()
            # Had the 5 been taken, it would be in the totals, and the focus would have moved on.
            self.screen.press("5", "Home")
            self.wait_for_frames(0, 0, 0)
            self.assertEqual(self.scored(self.study), 18)
            self.step_through()
            self.score_panes(before[:1], STEPPING_AXIS)
            self.wait_for_scored(self.study, 19)

        with self.scoring():
            self.assertEqual(self.wait_for_trial(), before)
            self.step_through()
            self.score_panes(before[1:], STEPPING_AXIS)
            self.screen.press("Return")
            self.score_axis(STEPPING_AXIS, trials=2, done=before)
            for axis in (3, 4):
                self.start_axis()
                self.score_axis(axis)
            self.wait_for_page()
            self.screen.press("r", "Return")
            raters = lambda: self.json("status", self.study)["raters"]  # noqa: E731
            wait_until(lambda: raters()[0]["revealed"], "the reveal")

        models = self.json("report", self.study, "--rater", "rita")["models"]
        totals = {model["name"]: round(model["score"], 9) for model in models}
        self.assertEqual(totals, {"A": 3.55, "B": 3.75, "C": 3.85})

    def test_keys_typed_faster_than_the_screen_draws_are_all_taken_in_order(self):
        self.make_study(seeds=1, axes=[("look", False)])
        with self.scoring():
            self.start_axis()
            clips = self.wait_for_trial()
            self.screen.press(*["5", "4", "BackSpace", "BackSpace"] * 10, "1")
            self.screen.press("Num_Lock", "KP_2", "3")
            self.screen.press("BackSpace", "4", "Return")
            self.wait_for_page()
        wanted = {(model_of(clip), "look"): score for clip, score in zip(clips, (1, 2, 4))}
        self.assertEqual(self.scores(), wanted)

    def test_skipped_frames_do_not_count_but_a_mark_earns_a_4_and_inspecting_a_5(self):
        self.make_study(seeds=1, axes=[("motion", True)])
        with self.scoring():
            self.start_axis()
            clips = self.wait_for_trial()
            self.screen.press("Home")
            self.wait_for_frames(0, 0, 0)
            self.screen.press("End", "5", "4", "u")
            self.wait_for_frames(1, 1, 1)
            self.assertEqual(self.scored(self.study), 0)
            self.screen.press("x", "w", "5", "4", "s")
            self.wait_for(lambda seen: [s.frame for s in seen] == [FRAMES - 1] * 2, "two, enlarged")
            self.screen.press("5", "5", "Return")
            self.wait_for_page()
        wanted = {(model_of(clip), "motion"): score for clip, score in zip(clips, (4, 5, 5))}
        self.assertEqual(self.scores(), wanted)

    def test_keys_that_only_look_like_digits_give_no_score(self):
        self.make_study(seeds=1, axes=[("look", False)])
        subprocess.run(["setxkbmap", self.layout], env=self.screen.env, check=True)
        with self.scoring():
            self.start_axis()
            self.wait_for_trial()
            # With NumLock off the keypad's 1 is End. On the French layout, AltGr+5 is "[".
            self.screen.press(f"{self.alt_gr}+5", "KP_2", "KP_1")
            self.wait_for_frames(*[FRAMES - 1] * 3)
            self.assertEqual(self.scored(self.study), 0)
            self.screen.press("5")
            self.wait_for_scored(self.study, 1)

    def test_a_slip_is_corrected_on_the_contact_sheet(self):
        self.make_study(seeds=1, axes=[("look", False)])
        with self.scoring():
            self.start_axis()
            clips = self.wait_for_trial()
            self.screen.press("1", "2", "3", "Return")
            self.wait_for_page()
            self.screen.press("c", "Return")
            (opened,) = self.wait_for(lambda seen: len(seen) == 1, "one clip")
            self.screen.press("5", "Escape", "Escape", "r", "Return")
            wait_until(lambda: self.json("status", self.study)["raters"][0]["revealed"], "reveal")
        wanted = {(model_of(clip), "look"): score for clip, score in zip(clips, (1, 2, 3))}
        wanted[model_of(opened.clip_id), "look"] = 5
        self.assertEqual(self.scores(), wanted)

    def test_a_clip_that_cannot_be_read_cannot_be_scored_and_the_others_carry_on(self):
        self.make_study(seeds=1, axes=[("look", False)])
        (self.folder / "clips" / "B" / "tea_1.mp4").write_text("<html>Not found</html>")
        with self.scoring():
            self.start_axis()
            self.wait_for(lambda seen: len(seen) == 2, "two clips")
            self.screen.press("3", "3", "Tab", "3", "3", *["Tab", "3"] * 3, "Return")
            self.wait_for_page()
        self.assertEqual(self.scores(), {("A", "look"): 3, ("C", "look"): 3})

    def test_a_mask_covers_every_pane(self):
        self.make_study(seeds=1, axes=[("look", False)])
        with self.scoring():
            self.start_axis()
            self.wait_for_trial()
            bands = self.screen.wait_for_bands(3)
        with (self.study / "study.toml").open("a") as manifest:
            manifest.write("\n[[mask]]\nx = 0\ny = 0.4\nwidth = 1\nheight = 0.2\n")

        def covered(band):
            row = self.screen.grab(band.x, band.y, band.width, 1)
            return set(row[0::4] + row[1::4] + row[2::4]) == {48}

        with self.scoring():
            self.start_axis()
            wait_until(lambda: all(covered(band) for band in bands), "the masks")
