"""Clips with more frames than the page can hold, and decoders that fail."""

import random

from barcode import make_clip
from browsers import wait_until
from page import PageTest

FRAMES = 70
# So dense a screen shows the clips at their full size, and 27 frames of each fill the budget.
WATCHED_DECODERS = """
    window.devicePixelRatio = 3;
    window.decoders = new Map();
    const prototype = window.VideoDecoder?.prototype ?? {};  // A blank tab has none.
    const decode = prototype.decode;
    prototype.decode = function (chunk) {
      const frame = chunk.timestamp / 1e5 - 1;
      decoders.set(this, [...(decoders.get(this) ?? []), frame]);
      if (frame !== window.swallowed) decode.call(this, chunk);
    };"""


class DecodingTest(PageTest):
    def long_trial(self):
        for clip_id in range(2):
            make_clip(self.clip(f"model{clip_id}"), clip_id, (1280, 720), FRAMES)
        self.make_study(("look", ""))
        page = self.first_trial(self.pack(), WATCHED_DECODERS)
        page.press("Home")
        return page

    def check(self, page, frame):
        self.assertEqual([shown for _, shown in page.readings()], [frame] * 2)

    def test_a_walk_on_decodes_nothing_twice_and_every_move_lands_on_its_frame(self):
        page = self.long_trial()
        page.press(*["Right"] * 20)
        page.tab.value("decoders.forEach((frames) => frames.splice(0))")
        for frame in range(21, 45):
            page.press("Right")
            self.check(page, frame)
        for frames in page.tab.value("[...decoders.values()]"):
            self.assertGreater(len(frames), 10)
            self.assertEqual(sorted(frames), sorted(set(frames)))

        moves = {"Left": -1, "Right": 1, "Shift+Left": -10, "Shift+Right": 10}
        moves |= {"Home": -FRAMES, "End": FRAMES}
        chance = random.Random(1)
        for key in chance.choices(list(moves), [8, 4, 3, 3, 1, 1], k=30):
            frame = min(max(frame + moves[key], 0), FRAMES - 1)
            page.press(key)
            self.check(page, frame)

    def test_jumps_that_pile_up_go_straight_to_the_last(self):
        page = self.long_trial()
        page.tab.value(
            """(() => {
              decoders.clear();
              const leap = () => new KeyboardEvent("keydown", {key: "ArrowRight", shiftKey: true});
              for (const event of Array.from({length: 6}, leap)) dispatchEvent(event);
            })()"""
        )
        page.rest()
        self.check(page, 60)
        decoded = page.tab.value("[...decoders.values()].flat()")
        self.assertEqual((60 in decoded, 30 in decoded), (True, False))

    def test_a_decoder_that_is_taken_away_is_replaced_and_one_that_loses_a_frame_is_reported(self):
        page = self.long_trial()
        # Once, because to be closed twice while working on one picture counts as failing.
        page.tab.value("decoders.forEach((_, one) => one.state !== 'closed' && one.close())")
        for leaps in (1, 2, 3):
            page.press("Shift+Right")
            self.check(page, 10 * leaps)
        page.tab.value("window.swallowed = 0")
        page.press("Home")
        wait_until(lambda: page.text().count("could not decode") == 2, "both failures")
        page.press("3")
        self.assertEqual(page.scores(), [0, 0])
