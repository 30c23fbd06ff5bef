"""What the page shows and plays, and what it may reach."""

import http.server
import json
import os
import random
import struct
import subprocess
import threading
from fractions import Fraction

from barcode import make_clip
from browsers import wait_until
from page import PageTest, only_in

LOOK, MOTION = ("look", ""), ("motion", "stepping = true")
COLOURS = [(200, 30, 40), (20, 190, 60), (10, 30, 235), (235, 220, 20), (20, 200, 210)]
COLOURS += [(224, 172, 140), (8, 8, 8), (128, 128, 128), (248, 248, 248)]
PATCH = 32
# WebKitGTK shows every clip a little dark.
LEVELS = 5 if os.environ["BROWSER"] == "webkit" else 2


def ffmpeg(*arguments, data=None):
    command = ["ffmpeg", "-v", "error", "-y", *map(str, arguments)]
    return subprocess.run(command, input=data, check=True, stdout=subprocess.PIPE).stdout


def shown_colours(planes, red, blue):
    """By the matrix's definition, as the window's renderer is held to it."""
    width = PATCH * len(COLOURS)
    luma = width * PATCH * 2
    for x in range(PATCH // 2, width, PATCH):
        y = (planes[x] - 16) / 219
        cb, cr = ((planes[start + x // 2] - 128) / 224 for start in (luma, luma * 5 // 4))
        r, b = y + 2 * (1 - red) * cr, y + 2 * (1 - blue) * cb
        g = (y - red * r - blue * b) / (1 - red - blue)
        yield [min(max(round(255 * level), 0), 255) for level in (r, g, b)]


class PictureTest(PageTest):
    def test_every_pane_has_the_right_frame_at_every_stop_both_ways_at_mixed_rates(self):
        clips = [(24, 26), (30, 33), (8, 6)]
        for clip_id, (rate, frames) in enumerate(clips):
            make_clip(self.clip(f"model{clip_id}"), clip_id, (160, 90), frames, str(rate))
        self.make_study(LOOK)
        self.edit(r"\[scoring\]", "[scoring]\ntrim = false")
        page = self.first_trial(self.pack())
        order = page.clips()

        # A stop lies just before the earliest end of a frame that has not been shown.
        stops, frames = [], [-1] * len(clips)
        while ends := [Fraction(f + 2, r) for f, (r, count) in zip(frames, clips) if f + 1 < count]:
            time = min(ends) - Fraction(1, 10**9)
            frames = [min(int(time * rate), count - 1) for rate, count in clips]
            stops.append([(clip, frames[clip]) for clip in order])

        last = len(stops) - 1
        walk = [("Home", 0), *(("Right", stop) for stop in range(1, last + 1)), ("Right", last)]
        walk += [("Left", stop) for stop in reversed(range(last))]
        walk += [("End", last), ("Shift+Left", last - 10), ("Shift+Left", last - 20)]
        for key, stop in walk:
            page.press(key)
            self.assertEqual(page.readings(), stops[stop], (key, stop))
        page.press("Home", *["."] * 15, ",", ",")
        self.assertEqual(page.readings(), stops[13])
        page.press("v", "Tab", "Right")
        self.assertEqual(page.readings(), stops[14][1:2])

    def test_playing_and_a_hidden_page_see_no_frames(self):
        for clip_id in range(2):
            make_clip(self.clip(f"model{clip_id}"), clip_id, (160, 90), 4, "8")
        self.make_study(MOTION)
        page = self.first_trial(self.pack())
        played = set()
        wait_until(lambda: played.add(page.readings()[0][1]) or len(played) == 4, "every frame")
        page.press("Home")
        hide = """void (Object.defineProperty(document, "hidden", {value: %s, configurable: true}),
            %s document.dispatchEvent(new Event("visibilitychange")))"""
        inspect = """dispatchEvent(new KeyboardEvent("keydown", {key: "s"})),"""
        page.tab.value(hide % ("true", inspect))
        page.tab.value("new Promise((done) => setTimeout(done, 1000))")  # Twice what S would take.
        self.assertEqual(page.readings()[0][1], 0)
        page.tab.value(hide % ("false", ""))
        page.press("5")
        self.assertEqual(page.scores(), [0, 0])

    def test_colours_are_true_and_masks_are_in_the_pixels(self):
        self.check_colours()

    def test_colours_are_true_where_workers_are_forbidden(self):
        self.check_colours("window.Worker = function () { throw new Error(); }")

    def check_colours(self, before=""):
        size = f"{PATCH * len(COLOURS)}x{PATCH * 2}"
        rgb = b"".join(bytes(colour) * PATCH for colour in COLOURS) * PATCH * 2
        wanted = {}
        as_bt709 = "setparams=colorspace=bt709:color_trc=bt709"
        # A small clip with no tags is BT.601 in the window, whatever a browser would guess.
        for model, matrix, tags, weights in (
            ("untagged", "bt601", [], (0.299, 0.114)),
            ("tagged", "bt709", ["-vf", as_bt709], (0.2126, 0.0722)),
        ):
            raw = ["-f", "rawvideo", "-s", size, "-pix_fmt"]
            undithered = f"scale=out_color_matrix={matrix}:flags=accurate_rnd,format=yuv420p"
            to_yuv = ["-vf", undithered, "-f", "rawvideo"]
            planes = ffmpeg(*raw, "rgb24", "-i", "-", *to_yuv, "-", data=rgb)
            ffmpeg(*raw, "yuv420p", "-i", "-", "-qp", 0, *tags, self.clip(model), data=planes * 2)
            wanted[model] = list(shown_colours(planes, *weights))
        self.make_study(LOOK)
        self.edit(r"\Z", "\n[[mask]]\nx = 0\ny = 0.7\nwidth = 1\nheight = 0.3\n")
        page = self.first_trial(self.pack(), before)
        page.press("Home")
        places = page.tab.value(
            """[...document.querySelectorAll("[data-index] canvas")]
                .map((canvas) => canvas.getBoundingClientRect())"""
        )
        as_rgb = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
        screen = ffmpeg("-i", "-", *as_rgb, data=page.tab.screenshot())

        def pixel(box, across, down):
            x, y = int(box["x"] + across * box["width"]), int(box["y"] + down * box["height"])
            return screen[3 * (y * 1280 + x) :][:3]

        page.press("1", "2", "Enter")
        panes = {score - 1: model for (model, _, _), score in self.collected(page.save()).items()}
        self.assertEqual(len(places), 2)
        for pane, box in enumerate(places):
            for patch, colour in enumerate(wanted[panes[pane]]):
                across = (patch + 0.5) / len(COLOURS)
                levels = [*pixel(box, across, 0.3), *pixel(box, across, 0.9)]
                for level, expected in zip(levels, [*colour, 48, 48, 48]):
                    self.assertAlmostEqual(level, expected, delta=LEVELS, msg=(panes[pane], patch))

    def test_the_sound_has_every_sample_in_its_place(self):
        chance = random.Random(1)
        samples = [chance.randrange(-8000, 8000) for _ in range(2 * 24000)]
        for clip_id in range(2):
            silent = make_clip(self.folder / "silent.mp4", clip_id, (160, 90), 5, "10")
            clip = self.clip(f"model{clip_id}")
            clip.parent.mkdir(parents=True, exist_ok=True)
            sound = "-f s16le -ar 48000 -ac 2 -i - -c copy -f mov".split()
            ffmpeg("-i", silent, *sound, clip, data=struct.pack("<48000h", *samples))
        self.make_study(LOOK)
        device = """
            Object.defineProperty(AudioContext.prototype, "state", {get: () => "running"});
            AudioBufferSourceNode.prototype.stop = () => {};
            AudioBufferSourceNode.prototype.start = function () { window.heard = this.buffer; };"""
        page = self.first_trial(self.pack(), device)
        page.press("Home", "Right")
        for side in (0, 1):
            heard = page.tab.value(f"[...heard.getChannelData({side})]")
            self.assertEqual([round(level * 32768) for level in heard], samples[side::2])

    def test_the_picture_follows_the_sound_of_the_focused_pane(self):
        for clip_id in range(2):
            make_clip(self.clip(f"model{clip_id}"), clip_id, (160, 90), 40, "10", sound=True)
        self.make_study(LOOK)
        # A sound device whose clock the test sets, and which notes what it is asked to play.
        device = """
            window.heard = [];
            window.clock = 0;
            const fix = (name, get) => Object.defineProperty(AudioContext.prototype, name, {get});
            fix("state", () => "running");
            fix("currentTime", () => window.clock);
            fix("baseLatency", () => 0);
            fix("outputLatency", () => 0.2);
            AudioBufferSourceNode.prototype.stop = () => {};
            AudioBufferSourceNode.prototype.start = function (when, from, length) {
              const samples = this.buffer.getChannelData(0).subarray(12000, 60000);
              const rises = samples.filter((level, i) => level >= 0 && samples[i - 1] < 0).length;
              window.heard.push({when, from, length, rises});
            };"""
        page = self.first_trial(self.pack(), device)
        page.press("Home", "Right", "Right")
        burst = page.tab.value("heard.at(-1)")
        self.assertEqual((burst["from"], burst["length"]), (0.2, 0.1))
        self.assertAlmostEqual(burst["rises"], 440, delta=1)
        page.press("Space")
        wait_until(lambda: page.tab.value("!heard.at(-1).length"), "sound")
        for reaching_the_ear in (1.05, 2.55, 4.35):
            # The sound starts again whenever it has had to wait for a picture.
            started = "heard.at(-1).when - heard.at(-1).from"
            page.tab.value(f"window.clock = {started} + {0.2 + reaching_the_ear}")
            frame = int(reaching_the_ear * 10) % 40
            wait_until(lambda: [f for _, f in page.readings()] == [frame] * 2, f"frame {frame}")

    @only_in("chromium", "firefox", because="WebKit's driver does not report requests")
    def test_markup_stays_text_and_nothing_outside_the_folder_is_reached(self):
        for clip_id in range(2):
            make_clip(self.clip(f"model{clip_id}"), clip_id, (160, 90), 2)
        ffmpeg("-f", "lavfi", "-i", "color=red:64x48", "-frames:v", 1, self.folder / "pin.png")
        self.make_study(LOOK)
        text = "</script><img src=x onerror=alert(1)> \"&amp;\" \\ ${1} 茶"
        entry = f'id = "tea"\ntext = {json.dumps(text)}\nreference = "../pin.png"\n'
        self.edit(r'id = "tea"\n(text = .*\n)?', entry)
        pack = self.pack()
        self.browser.send("session.subscribe", events=["network.beforeRequestSent"])
        page = self.first_trial(pack)
        page.press("p", "p")
        self.assertEqual(page.text("#prompt"), text)
        widths = "[...document.images].filter((i) => i.offsetWidth).map((i) => i.naturalWidth)"
        wait_until(lambda: page.tab.value(widths) == [64, 64], "the reference, twice")
        self.browser.send("session.unsubscribe", events=["network.beforeRequestSent"])
        events = [event["params"] for event in self.browser.events]
        requests = [event["request"]["url"] for event in events if "request" in event]
        own = (pack.as_uri(), "blob:")  # A blob is a worker's program, made by the page.
        self.assertEqual([url for url in requests if not url.startswith(own)], [])

        reached = []

        class Host(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                reached.append(self.path)
                self.send_error(404)

        server = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), Host))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        refused = page.tab.value(
            """new Promise((done) => {
              const refused = new Set();
              addEventListener("securitypolicyviolation", (event) => {
                refused.add(event.effectiveDirective.split("-")[0]);
                if (refused.size === 3) done([...refused]);
              });
              const src = "http://127.0.0.1:%d/";
              fetch(src).catch(() => {});
              for (const tag of ["img", "script"]) {
                document.body.append(Object.assign(document.createElement(tag), {src}));
              }
            })"""
            % server.server_port
        )
        self.assertEqual((sorted(refused), reached), (["connect", "img", "script"], []))


@only_in("chromium", because="only its driver can end the graphics process")
class LostGraphicsTest(PageTest):
    gpu = True

    def test_the_pictures_come_back_after_the_graphics_process_has_crashed(self):
        for clip_id in range(2):
            ffmpeg("-f", "lavfi", "-i", "color=gray:640x360:d=0.2", self.clip(f"model{clip_id}"))
        self.make_study(LOOK)
        page = self.first_trial(self.pack())
        page.press("Home", "2")

        # From a screenshot, because reading a canvas would take it off the GPU.
        def both_are_grey():
            as_grey = ["-f", "rawvideo", "-pix_fmt", "gray", "-"]
            screen = ffmpeg("-i", "-", *as_grey, data=page.tab.screenshot())
            return sum(abs(level - 128) < 4 for level in screen) > 2 * 400 * 225

        self.assertTrue(both_are_grey())
        page.tab.value("""void addEventListener("contextlost", () => window.lost = true, true)""")
        self.browser.send("goog:cdp.sendCommand", method="Browser.crashGpuProcess", params={})
        wait_until(lambda: page.tab.value("window.lost"), "the loss")
        page.rest()
        wait_until(both_are_grey, "the pictures")
        page.press("3")
        self.assertEqual(page.scores(), [2, 3])
