"""The table of scenarios that the window is held to as well, run against the page."""

import json
import time
import tomllib
from pathlib import Path

from barcode import make_clip
from browsers import wait_until
from page import PageTest

TABLE = Path(__file__).parents[1] / "scoring/trial_scenarios.toml"
AXES = {"look": "", "motion": "stepping = true"}
KEYS = {"←": "Left", "→": "Right", "Esc": "Escape", "S": "s", "V": "v"}
BUTTONS = {"Undo": "undo", "PutOff": "put_off", "Next": "confirm", "Start": "confirm"}

# The driver's own double click would turn into two clicks on a busy machine.
DOUBLE_CLICK = """(async () => {
  const box = document.querySelector(%s).getBoundingClientRect();
  const [clientX, clientY] = [box.x + box.width / 2, box.y + box.height / 2];
  const kinds = ["pointerdown", "pointerup", "click"];
  const events = [1, 2].flatMap((detail) => [...kinds, ...(detail > 1 ? ["dblclick"] : [])].map(
    (kind) => new PointerEvent(kind, {clientX, clientY, detail, bubbles: true})));
  Element.prototype.setPointerCapture = () => {};
  for (const event of events) {
    document.elementFromPoint(clientX, clientY).dispatchEvent(event);
    if (event.type === "click") await new Promise((done) => setTimeout(done, 100));
  }
})()"""
SEEN = """({
  view: [...document.querySelectorAll("#trial:not([hidden]) [data-index]:not([hidden]) .own")]
    .map((letter) => letter.innerText).join("") || "card",
  focus: document.getElementById("target").innerText.replace("Scoring ", ""),
  trial: ["axis", "prompt"].map((id) => document.getElementById(id).innerText).join(),
})"""
INSPECTING = """document.getElementById("inspect").getAttribute("aria-pressed") === "true" """


def selector_of(thing):
    kind, _, name = thing.partition("-")
    if not name:
        return f"main:not([hidden]) .choices [data-command={BUTTONS[kind]}]"
    pane = ord(name[0]) - ord("A")
    return {
        "anchor": f"#anchors [data-value='{name}']",
        "picture": f"[data-index='{pane}'] canvas",
        "number": f"[data-index='{pane}'] [data-value='{name[-1]}']",
        "letter": f"[data-index]:not([hidden]) .own[data-pane='{pane}'],"
        f" .alone [data-index]:not([hidden]) .letter[data-pane='{pane}']",
    }[kind]


class ScenarioTest(PageTest):
    def give(self, page, given):
        how, _, thing = given.partition(":")
        if thing:
            time.sleep(0.4)  # Or it would make a double click with the one before.
        if how == "click":
            page.click(selector_of(thing))
        elif how == "twice":
            page.tab.value(DOUBLE_CLICK % json.dumps(selector_of(thing)))
            page.rest()
        elif how == "watch":
            wait_until(lambda: not page.tab.value(INSPECTING), "the inspection end")
            page.rest()
        else:
            page.press(KEYS.get(given, given))

    def follow(self, scenario):
        for clip_id, model in enumerate(("ash", "birch", "cedar")):
            make_clip(self.clip(model), clip_id, (160, 90), 6)
            make_clip(self.clip(model, "jam"), clip_id + 3, (160, 90), 6)
        self.make_study(*((axis, AXES[axis]) for axis in scenario.get("axes", AXES)))
        page = self.first_trial(self.pack())
        trials = [page.tab.value(SEEN)["trial"]]
        for step in scenario["steps"]:
            for given in step["do"].split():
                self.give(page, given)
                seen = page.tab.value(SEEN)
                if seen["view"] != "card" and seen["trial"] not in trials:
                    trials.append(seen["trial"])
            seen = page.tab.value(SEEN)
            looks = {
                "scores": lambda: "".join(str(score or "-") for score in page.scores()),
                "focus": lambda: seen["focus"],
                "view": lambda: seen["view"],
                "trial": lambda: trials.index(seen["trial"]) + 1,
                "frame": lambda: page.readings()[0][1],
            }
            self.assertIn(step.get("says", ""), page.text("#notice"), step)
            wanted = {key: step[key] for key in step.keys() - {"do", "says"}}
            found = {key: looks[key]() for key in wanted}
            if found != wanted:
                self.fail(f"{found} after {step}, with {page.readings()} in:\n{page.text()}")
        # `collect` plays the record through the window's rules, and must refuse none of it.
        self.command("collect", self.study, page.save())


for scenario in tomllib.loads(TABLE.read_text(encoding="utf-8"))["scenario"]:
    name = "test_" + "_".join(scenario["name"].replace(",", "").split())
    setattr(ScenarioTest, name, lambda self, scenario=scenario: self.follow(scenario))
