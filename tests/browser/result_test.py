"""The result's page, as a manager opens it."""

import json

from barcode import make_clip
from browsers import wait_until
from page import PageTest

SHOWN_VIDEO = "[...document.querySelectorAll('video')].find((video) => video.checkVisibility())"


class ResultTest(PageTest):
    def test_a_click_starts_a_video_and_a_phone_shows_each_clip_at_its_full_width(self):
        for clip_id, model in enumerate(["ash", "birch", "cedar"]):
            make_clip(self.clip(model), clip_id, (320, 180), 4)
        self.make_study(("look", ""))
        scoring = self.first_trial(self.pack())
        scoring.press("5", "4", "3", "Enter")
        self.collected(scoring.save())
        page = self.folder / "result.html"
        self.command("report", self.study, "--rater", "organiser", "-o", page)

        # The window that WebKit is driven in cannot be as narrow as most phones.
        desktop, phone = ((1280, 720), ".abreast", 3), ((500, 720), ".stacked", 1)
        for size, selector, clips_across in desktop, phone:
            tab = self.browser.open(page, size=size)
            self.tabs.append(tab)
            video = f"document.querySelector({json.dumps(selector + ' video')})"
            self.assertTrue(tab.value(f"{SHOWN_VIDEO} === {video}"))
            self.assertGreater(tab.value(f"{video}.clientWidth") / clips_across, 330)
            self.assertLessEqual(tab.value("document.documentElement.scrollWidth"), size[0])
            wait_until(lambda: tab.value(f"{video}.readyState"), "the video's header")
            tab.value(f"{video}.scrollIntoView()")
            tab.drag(f"{selector} video", (0.3, 0.3))
            wait_until(lambda: tab.value(f"!{video}.paused"), "the video playing")
