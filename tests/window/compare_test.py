"""`compare`: the frame on screen is the right one."""

import subprocess
from fractions import Fraction

from barcode import make_clip
from drag_and_drop import drop
from harness import WindowTest, wait_until


class CompareTest(WindowTest):
    def clips(self, *shapes):
        """Each shape is (size, frames, rate)."""
        return [
            make_clip(self.folder / f"{clip_id}.mp4", clip_id, size, frames, str(rate))
            for clip_id, (size, frames, rate) in enumerate(shapes)
        ]

    def equal_clips(self, count, frames=24):
        return self.clips(*[((640, 360), frames, 24)] * count)

    def wait_for_clips(self, *wanted):
        """Each is (clip, frame)."""
        self.wait_for(lambda seen: tuple((s.clip_id, s.frame) for s in seen) == wanted, wanted)

    def test_two_seconds_at_three_rates_make_60_stops_in_both_directions(self):
        rates = (16, 24, 30)
        files = self.clips(((416, 240), 32, 16), ((640, 360), 48, 24), ((360, 640), 60, 30))
        # Each stop lies just before the end of a frame of the quickest clip.
        ends = [Fraction(stop + 1, 30) - Fraction(1, 10**6) for stop in range(60)]
        stops = [[int(end * rate) for rate in rates] for end in ends]
        with self.window("compare", *files):
            self.wait_for_frames(0, 0, 0)
            bands = sorted(self.screen.find_bands(), key=lambda b: self.screen.read(b).clip_id)

            def frames():
                return [seen and seen.frame for seen in map(self.screen.read, bands)]

            for key, expected in (("Right", stops[1:]), ("Left", stops[-2::-1])):
                for wanted in expected:
                    self.screen.press(key)
                    wait_until(lambda: frames() == wanted, wanted)

    def test_jumps_land_on_the_right_frame_with_a_cache_of_a_few_frames(self):
        files = self.clips(((640, 360), 50, 25), ((640, 360), 30, 25))
        with self.window("compare", "--cache", "4M", *files):
            self.wait_for_frames(0, 0)
            for keys, frames in [
                (["End"], (49, 29)),
                (["comma"] * 3, (46, 29)),
                (["Shift_L+Left"] * 2, (26, 26)),
                (["period", "period", "comma"], (27, 27)),
                (["Home"], (0, 0)),
            ]:
                self.screen.press(*keys)
                self.wait_for_frames(*frames)

    def test_playing_stays_within_the_loop_range(self):
        with self.window("compare", *self.equal_clips(1)):
            self.wait_for_frames(0)
            (band,) = self.screen.find_bands()
            self.screen.press("Shift_L+Right", "i", "Right", "Right", "Right", "o")
            self.wait_for_frames(13)
            self.screen.press("space")
            played = [13]

            def looped_twice():
                seen = self.screen.read(band)
                played.extend([seen.frame] if seen else [])
                return sum(a > b for a, b in zip(played, played[1:])) > 2

            wait_until(looped_twice, "playback loop")
            self.assertLessEqual(set(played), {10, 11, 12, 13})

    def test_solo_pin_offset_and_marks(self):
        with self.window("compare", *self.equal_clips(2)):
            self.wait_for_frames(0, 0)
            self.screen.press("Right", "Right", "Right", "x", "v")
            self.wait_for_clips((0, 3))
            self.screen.press("Tab")
            self.wait_for_clips((1, 3))
            self.screen.press("v", "v", "v", "End", "Up")
            self.wait_for_clips((0, 3), (1, 3))
            self.screen.press("Shift_L+bracketright")
            self.wait_for_clips((0, 2), (1, 3))
            self.screen.press("p")
            self.wait_for_clips((0, 0), (0, 2))

    def test_the_timeline_scrubs_by_mouse(self):
        with self.window("compare", *self.equal_clips(2, frames=9)):
            self.wait_for_frames(0, 0)
            self.screen.click(960, 980)
            self.wait_for_frames(4, 4)

    def test_the_timeline_scrubs_where_it_is_drawn_at_every_scale(self):
        files = self.equal_clips(2, frames=9)
        for scale in (1, 1.5, 2):
            with self.subTest(scale=scale), self.window("compare", "--scale", scale, *files):
                self.wait_for_frames(0, 0)
                # The transport's row is 38 high at 100%, and the timeline above it 60.
                self.screen.click(960, round(1080 - 50 * scale))
                self.wait_for_frames(4, 4)

    def test_a_dropped_clip_joins_in_and_new_characters_leave_the_interface_whole(self):
        first, second = self.equal_clips(2)
        with self.window("compare", first):
            self.wait_for_clips((0, 0))
            drop(self.screen, [second.rename(self.folder / "café 猫.mp4")], 900, 500)
            self.wait_for_clips((0, 0), (1, 0))
            self.assertTrue(self.accent_shows(0, 40, 1920, 900))

    def test_g_goes_to_a_frame_that_flickers(self):
        (clean,) = self.equal_clips(1, frames=40)
        faulty = self.folder / "faulty.mp4"
        flicker = "eq=brightness=0.1:enable='eq(n,17)'"
        subprocess.run(["ffmpeg", "-v", "error", "-i", clean, "-vf", flicker, faulty], check=True)
        with self.window("compare", faulty):
            self.wait_for_frames(0)

            def found():
                self.screen.press("g")
                return [seen.frame for seen in self.readings()] == [17]

            wait_until(found, "frame 17")

    def test_a_reel_is_exported(self):
        with self.window("compare", *self.equal_clips(2)):
            self.wait_for_frames(0, 0)
            self.screen.press("Control_L+e", "p", "Return")
            wait_until((self.folder / "clipjury-001.mp4").exists, "the reel")
        reel = self.json("probe", self.folder / "clipjury-001.mp4")
        self.assertEqual((reel["frames"], reel["height"]), (24, 480))

    def test_the_view_is_saved_as_it_is_on_screen(self):
        with self.window("compare", *self.equal_clips(2)):
            self.wait_for_frames(0, 0)
            self.screen.press("Shift_L+Right", "Control_L+s")
            self.wait_for_frames(10, 10)
            file = self.folder / "clipjury-001.png"
            wait_until(file.exists, "the file")
            band = self.screen.find_bands()[0]
            on_screen = self.screen.grab(band.x, band.y, band.width, 1)
        decode = ["ffmpeg", "-v", "error", "-i", file, "-f", "rawvideo", "-pix_fmt", "bgr24", "-"]
        saved = subprocess.run(decode, capture_output=True, check=True).stdout
        self.assertIn(bytes(b for i, b in enumerate(on_screen) if i % 4 != 3), saved)
