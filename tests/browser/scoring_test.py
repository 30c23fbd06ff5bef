"""Scoring in the page, from the pack to the report."""

import json
import os
import shutil
import time
import zipfile

from barcode import make_clip
from browsers import wait_until
from page import PageTest, only_in

FRAMES, SIZE = 4, (160, 90)
MODELS = ["ash", "birch", "cedar"]
# The worked example, as the window's test scores it.
SCORES = {"ash": [5, 3, 3, 2, 4], "birch": [3, 5, 4, 4, 2], "cedar": [4, 4, 4, 3, 4]}
INSPECT_IS_LIT = """document.getElementById("inspect").getAttribute("aria-pressed")"""
STEPPING_AXIS, SEEDS_AXIS = 2, 4
LOOK, MOTION = ("look", ""), ("motion", "stepping = true")


class ScoringTest(PageTest):
    def make_clips(self, prompts=("tea",)):
        """A clip's id is its model's position."""
        for clip_id, model in enumerate(MODELS):
            first = make_clip(self.clip(model, prompts[0]), clip_id, SIZE, FRAMES)
            for prompt in prompts[1:]:
                shutil.copy(first, self.clip(model, prompt))

    def wanted(self, clips, scores, axis="look"):
        return {(MODELS[clip], "tea", axis): score for clip, score in zip(clips, scores)}

    @only_in("chromium", "firefox", because="WebKit's driver keeps no storage over a restart")
    def test_the_worked_example_from_a_zip_survives_a_crash_and_refuses_an_unstepped_5(self):
        for clip_id in range(9):
            file = self.clip(MODELS[clip_id // 3], seed=clip_id % 3 + 1)
            make_clip(file, clip_id, SIZE, FRAMES, sound=True)
        self.make_study(repeats=0.2)
        pack = self.folder / "unzipped"
        zipfile.ZipFile(self.pack("pack.zip")).extractall(pack)

        def score_trial(axis, skip=0):
            clips = page.clips()[skip : 1 if axis == SEEDS_AXIS else 3]
            steps = ["Home", *["Right"] * (FRAMES - 1)] if axis == STEPPING_AXIS else []
            page.press(*steps, *(str(SCORES[MODELS[clip // 3]][axis]) for clip in clips), "Enter")

        def score_axis(axis):
            while not page.tab.value("document.getElementById('trial').hidden"):
                score_trial(axis)

        page = self.open(pack)
        self.assertIn("Welcome, Rita", page.text())
        page.press("Enter")
        for axis in (0, 1):
            page.press("Enter")
            score_axis(axis)
        page.press("Enter")
        before = page.clips()
        page.press("5")
        self.assertIn("A 5 needs every frame of A", page.text("#notice"))
        first = SCORES[MODELS[before[0] // 3]][STEPPING_AXIS]
        page.press("Home", *["Right"] * (FRAMES - 1), str(first))

        self.crash_and_restart()
        page = self.open(pack)
        page.press("Enter")
        self.assertEqual((page.clips(), page.scores()), (before, [first, 0, 0]))
        score_trial(STEPPING_AXIS, skip=1)
        score_axis(STEPPING_AXIS)
        for axis in (3, 4):
            page.press("Enter")
            score_axis(axis)
        self.assertIn("send the file scores-Rita.json", page.text())

        self.command("collect", self.study, page.save())
        models = json.loads(self.report("json"))["models"]
        totals = {model["name"]: round(model["score"], 9) for model in models}
        self.assertEqual(totals, {"ash": 3.55, "birch": 3.75, "cedar": 3.85})
        self.assertRegex(self.report("text"), r"Rita\s+scored\s+in\s+a\s+browser")

    def test_fast_keys_are_taken_in_order_and_undo_goes_back_through_a_trial_put_off(self):
        self.make_clips(("tea", "jam"))
        self.make_study(LOOK)
        page = self.first_trial(self.pack())
        put_off = page.text("#prompt")
        page.press("PageDown")
        prompt, clips = page.text("#prompt"), page.clips()
        self.assertNotEqual(prompt, put_off)
        page.press(*["5", "4", "Backspace", "Control+z"] * 4, "1", "2", "3", "Enter")
        self.assertEqual(page.text("#prompt"), put_off)
        page.press("Backspace")
        self.assertEqual((page.text("#prompt"), page.scores()), (prompt, [1, 2, 0]))
        page.press("4", "Enter")
        wanted = {(MODELS[clip], prompt, "look"): score for clip, score in zip(clips, (1, 2, 4))}
        self.assertEqual(self.collected(page.save()), wanted)

    def test_only_a_mark_that_says_what_is_wrong_earns_a_4_and_inspecting_earns_a_5(self):
        self.make_clips()
        self.make_study(MOTION)
        page = self.first_trial(self.pack())
        clips = page.clips()
        page.press("Home", "x", "Escape", "4")
        self.assertEqual(page.scores(), [0, 0, 0])
        page.press("x", "x", "w", "n", *"hand 5x", "Backspace", "s", "Enter", "5")
        self.assertIn("Warp: hand 5s", page.text(".pane[data-index='0']"))
        page.press("4", "Shift+Tab", "x")
        self.assertIn("The score of 4 needs this mark", page.text("#notice"))
        page.press("Tab", "s")
        wait_until(lambda: "has been seen" in page.text("#owed"), "inspecting end")
        wait_until(lambda: page.tab.value(INSPECT_IS_LIT) == "false", "the button go out")
        self.assertEqual(page.readings(), [(clip, FRAMES - 1) for clip in clips[1:]])
        page.press("5", "5", "Enter")
        self.assertEqual(self.collected(page.save()), self.wanted(clips, (4, 5, 5), "motion"))
        self.assertIn("hand 5s", self.report("html"))

    def test_a_key_that_does_not_say_what_is_wrong_does_its_own_work(self):
        self.make_clips()
        self.make_study(MOTION)
        page = self.first_trial(self.pack())
        page.press("Home", "x", "n", *"wool 123", "Enter", "f")
        self.assertIn("Flicker: wool 123", page.text(".pane[data-index='0']"))
        self.assertEqual(page.scores(), [0, 0, 0])
        page.press("4", "x", "2", "3")
        self.assertEqual(page.scores(), [4, 2, 3])

    def test_a_score_needs_its_pane_on_screen_and_a_plain_digit(self):
        self.make_clips()
        self.make_study(LOOK)
        page = self.open(self.pack())
        page.press("Enter")
        # All in one task, so that nothing can be drawn between them.
        keys = """for (const init of %s) dispatchEvent(new KeyboardEvent("keydown", init))"""
        send = lambda *inits: page.tab.value(  # noqa: E731
            "(() => {" + keys % json.dumps(inits) + "})()"
        )
        page.tab.value(
            """void new MutationObserver((_, observer) => {
              observer.disconnect();
              dispatchEvent(new KeyboardEvent("keydown", {key: "5", code: "Digit5"}));
            }).observe(document.querySelector("#notice"), {childList: true})"""
        )
        send({"key": "Enter"}, {"key": "3", "code": "Digit3"})
        page.rest()
        # The 5 came hard on the refusal, and was meant for B.
        self.assertIn("on screen", page.text("#notice"))
        self.assertEqual(page.scores(), [0, 0, 0])
        time.sleep(0.7)
        if os.environ["BROWSER"] != "webkit":  # Its events have no such modifier.
            send({"key": "@", "code": "Digit2", "modifierAltGraph": True})
        send(
            {"key": "End", "code": "Numpad1"},
            {"key": "@", "code": "Digit2", "ctrlKey": True, "altKey": True},
            {"key": "4", "code": "Numpad4"},
            {"key": "é", "code": "Digit2"},
        )
        page.rest()
        self.assertEqual(page.scores(), [4, 2, 0])

    def test_mouse_and_touch_do_it_all_and_every_control_has_a_name(self):
        self.make_clips()
        self.make_study(MOTION)
        page = self.open(self.pack())
        page.click("#page .primary")
        page.click("#page .primary", "touch")
        clips = page.clips()
        nameless = """[...document.querySelectorAll("button, input, canvas, progress")]
            .filter((e) => !e.hasAttribute("aria-labelledby"))
            .filter((e) => !/\\w/.test(e.ariaLabel ?? e.textContent))
            .map((e) => e.outerHTML)"""
        self.assertEqual(page.tab.value(nameless), [])
        page.click("#timeline", "touch", at=(0.6, 0.7))
        self.assertEqual(page.readings(), [(clip, 2) for clip in clips])
        page.click("#tools [data-command=step_back]")
        page.click(".pane[data-index='2'] canvas", "touch")
        page.click("#solo")
        self.assertEqual(page.readings(), [(clips[2], 1)])
        page.click("#solo")
        page.click("#mark", "touch")
        page.click("#faults button")
        page.click("#anchors [data-value='4']")
        page.click("[aria-label='Give B a 2']", "touch")
        page.click("[aria-label='Give A a 3']")
        page.click("#next", "touch")
        self.assertEqual(self.collected(page.save()), self.wanted(clips, (3, 2, 4), "motion"))

    def test_an_upright_tablet_and_a_phone_have_the_prompt_and_the_way_on_in_view(self):
        self.make_clips()
        self.make_study()
        self.edit(r'id = "tea"\n(text = .*\n)?', f'id = "tea"\ntext = "{"A long shot. " * 60}"\n')
        page = self.first_trial(self.pack())
        for width, height, lines in ((768, 1024, 8), (540, 900, 3), (1280, 720, 3)):
            page.tab.resize(width, height)
            page.rest()
            prompt, *buttons = page.tab.value(
                """[...document.querySelectorAll("#prompt, aside .choices button")]
                    .map((part) => part.getBoundingClientRect())"""
            )
            self.assertGreater(prompt["height"], 17 * lines, width)
            for box in buttons:
                self.assertTrue(box["right"] <= width and box["bottom"] <= height, (width, box))

    def test_the_last_page_never_vouches_for_a_download_and_remembers_one(self):
        self.make_clips()
        self.make_study(LOOK)
        pack = self.pack()
        page = self.first_trial(pack, "HTMLAnchorElement.prototype.click = () => {}")
        page.press("1", "2", "3", "Enter")
        self.assertIn("One step is left", page.text())
        page.press("Enter")
        self.assertNotIn("are saved", page.text())
        self.assertIn("refused the download", page.text())
        page = self.open(pack)
        self.assertIn("Now send your file", page.text())
        page.press("Backspace")
        page.press("4", "Enter")
        self.assertIn("One step is left", page.text())

    @only_in("firefox", because="the others share one storage between all folders")
    def test_in_another_folder_the_page_starts_afresh_and_asks_for_the_saved_file(self):
        self.make_clips()
        self.make_study(LOOK)
        pack = self.pack()
        page = self.first_trial(pack)
        page.press("1", "2")
        saved = page.save()
        page = self.open(shutil.copytree(pack, self.folder / "pack (2)"))
        self.assertIn("Have you begun already?", page.text())
        page.load(saved)
        page.press("Enter")
        self.assertEqual(page.scores(), [1, 2, 0])

    def test_two_tabs_keep_one_record(self):
        self.make_clips()
        self.make_study(LOOK)
        pack = self.pack()
        # As two windows side by side, neither of which is ever hidden.
        unhidden = "document.addEventListener = () => {}"
        one = self.first_trial(pack, unhidden)
        clips = one.clips()
        self.first_trial(pack).press("1", "2")
        one.tab.send("browsingContext.activate")
        one.press("5")
        self.assertIn("another tab", one.text("#notice"))
        one.press("Enter")
        one.press("3", "Enter")
        self.assertEqual(self.collected(one.save()), self.wanted(clips, (1, 2, 3)))

    def test_without_storage_it_says_so_and_saved_files_carry_the_work_on(self):
        self.make_clips()
        self.make_study(LOOK)
        pack = self.pack()
        refuse = "void (%s = () => { throw new DOMException('', '%s') })"
        page = self.open(pack, refuse % ("IDBFactory.prototype.open", "SecurityError"))
        self.assertIn("not storing your scores", page.text())
        page.press("Enter", "Enter")
        clips = page.clips()
        page.press("1")
        early = page.save()
        page.press("2")
        parted = page.save()

        page = self.open(pack)
        self.assertNotIn("not storing", page.text())
        page.load(early)
        page.press("Enter")
        page.press("Tab", "3")
        self.assertEqual(page.scores(), [1, 0, 3])
        page.tab.value(refuse % ("IDBObjectStore.prototype.put", "QuotaExceededError"))
        page.press("Shift+Tab", "Shift+Tab", "4")
        self.assertIn("not storing your scores", page.text())
        page.load(parted)
        self.assertEqual(self.collected(page.save(), early), self.wanted(clips, (1, 2, 4)))

        damaged = self.folder / "damaged.json"
        damaged.write_text(early.read_text().replace('"value":1', '"value":5'))
        page.press("f")
        page.load(damaged)
        self.assertIn("damaged", page.text("#notice"))

    def test_after_two_browsers_the_page_shows_the_scores_that_collect_counts(self):
        self.make_clips()
        self.make_study(LOOK)
        pack = self.pack()
        # With no storage, each tab is as far from the other as a second browser.
        apart = "void (IDBFactory.prototype.open = () => { throw new DOMException('') })"
        page = self.first_trial(pack, apart)
        clips = page.clips()
        page.press("2", "Shift+Tab", "5", "Shift+Tab", "1", "2")
        fuller = page.save()

        page = self.first_trial(pack, apart)
        page.press("3", "1", "Control+z", "Tab", "4")
        self.assertEqual(page.scores(), [3, 0, 4])
        page.load(fuller)
        self.assertIn("the later score stands", page.text())
        page.press("Enter")
        self.assertEqual(page.scores(), [3, 2, 4])
        page.press("Enter")
        self.assertIn("Thank you", page.text())
        self.assertEqual(self.collected(page.save()), self.wanted(clips, (3, 2, 4)))

    def test_a_missing_clip_is_explained_and_can_be_tried_again(self):
        self.make_clips()
        self.make_study(LOOK)
        pack = self.pack()
        data = json.loads((pack / "files/pack.js").read_text().partition("=")[2].strip(" ;\n"))
        file = pack / "files" / (data["clips"][0]["pictures"] + ".js")
        aside = file.rename(self.folder / "aside")
        page = self.first_trial(pack)
        self.assertIn("Save your scores first", page.text(".pane[data-index='0']"))
        page.press("5", "Tab", "2", "3", "Enter")
        self.assertIn("could not be shown", page.text())
        aside.rename(file)
        page.press("Enter")
        clips = page.clips()
        page.press("1", "Enter")
        self.assertEqual(self.collected(page.save()), self.wanted(clips, (1, 2, 3)))

    def test_an_old_browser_and_a_page_without_its_files_are_told_the_way_forward(self):
        self.make_clips()
        self.make_study(LOOK)
        pack = self.pack()
        self.assertIn("a recent Chrome", self.open(pack, "delete window.VideoDecoder").text())
        program = pack / "files/page.js"
        program.write_text(program.read_text().partition("class Stage")[0])
        self.assertIn("Extract All", self.open_tab(pack).value("document.body.innerText"))
        shutil.rmtree(pack / "files")
        self.assertIn("Extract All", self.open_tab(pack).value("document.body.innerText"))
