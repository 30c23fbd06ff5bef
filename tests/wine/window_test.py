"""Scoring in the Windows program's window, by real keys."""

import csv
import io
import re
import subprocess
import unittest

import scoring_test
from barcode import coded_copy
from under_wine import CHECKOUT, WineTest

BAKEOFF = CHECKOUT.parent / "shared/clips/bakeoff"


class ScoringTest(WineTest, scoring_test.ScoringTest):
    """All that the Linux window passes."""

    # Windows reports AltGr as the right Alt key, and Wine does not.
    layout, alt_gr = "us", "Alt_R"


def frames_in(clip):
    count = ["-count_frames", "-show_entries", "stream=nb_read_frames", "-of", "csv=p=0"]
    probe = ["ffprobe", "-v", "error", "-select_streams", "v", *count, clip]
    return int(subprocess.check_output(probe))


@unittest.skipUnless(BAKEOFF.exists(), "There is no shared folder.")
class BakeoffTest(WineTest):
    def test_the_real_bake_off_is_scored_with_every_frame_shown_in_order(self):
        originals = sorted(BAKEOFF.glob("*/*.mp4"))
        study = self.folder / "study"
        for clip_id, clip in enumerate(originals):
            coded_copy(clip, study / clip.relative_to(BAKEOFF), clip_id)
        self.command("init", study)
        manifest = study / "study.toml"
        manifest.write_text(re.sub(r"(?m)^repeats = .*", "repeats = 0", manifest.read_text()))
        (study / "rubric.toml").write_text(
            '[[axis]]\nid = "motion"\nweight = 1\nstepping = true\n'
            'anchors = ["a", "b", "c", "d", "e"]\n'
        )
        models = sorted({clip.stem for clip in originals})
        score_of = {model: 5 - 2 * index for index, model in enumerate(models)}

        done = set()
        with self.window("score", study, "--rater", "rita"):
            self.wait_for_page()
            self.screen.press("Return")
            while len(done) < len(originals):
                seen = self.wait_for(
                    lambda seen: len(seen) == 3 and not {s.clip_id for s in seen} & done, "a trial"
                )
                clips = [originals[s.clip_id] for s in seen]
                self.step_through([frames_in(clip) - 1 for clip in clips])
                self.screen.press(*(str(score_of[clip.stem]) for clip in clips), "Return")
                done |= {s.clip_id for s in seen}
            self.wait_for_scored(study, len(originals))

        text = self.command("report", study, "--rater", "rita", "--reveal", "--format", "csv")
        given = [(row["model"], int(row["score"])) for row in csv.DictReader(io.StringIO(text))]
        self.assertEqual(sorted(given), sorted(list(score_of.items()) * 3))

    def step_through(self, last):
        self.screen.press("Home")
        self.wait_for_frames(0, 0, 0)
        bands = self.screen.wait_for_bands(3)
        frames = [0, 0, 0]
        while frames != last:
            self.screen.press("Right")
            after = self.screen.wait_for_change(bands, frames)
            self.assertLessEqual({now - then for then, now in zip(frames, after)}, {0, 1})
            frames = after
