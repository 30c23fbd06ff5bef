// The words and the buttons of the scoring screen. Drawing them decides nothing.
"use strict";

/**
 * @param {Axis} axis
 * @param {"button" | "div"} tag
 */
function anchorRows(axis, tag) {
  return axis.anchors.map((anchor, index) => {
    const scores = { "data-command": "score", "data-value": `${index + 1}` };
    const parts = [element("b", {}, `${index + 1}`), element("span", {}, anchor)];
    return element(tag, { class: "anchor", ...(tag === "button" && scores) }, ...parts);
  });
}

class TrialPanel {
  /** @param {TrialView} view */
  constructor(view) {
    this.view = view;
    const { work, prompt } = view;
    setText(byId("prompt"), prompt.text);
    byId("prompt").scrollTop = 0;
    const image = { src: prompt.reference, alt: "The reference image" };
    byId("reference").replaceChildren(...(prompt.reference ? [element("img", image)] : []));
    setText(byId("axis"), work.axis.name);
    setText(byId("question"), work.axis.question);
    this.anchors = anchorRows(work.axis, "button");
    byId("anchors").replaceChildren(...this.anchors);
    byId("stepping").hidden = !work.axis.stepping;
    byId("mute").hidden = work.trial.panes.every((pane) => pane.gain === 0);
    view.stage.root.classList.remove("drawn");
  }

  scrollPrompt() {
    const box = byId("prompt");
    const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
    box.scrollTop = atEnd ? 0 : box.scrollTop + box.clientHeight * 0.8;
  }

  /**
   * @param {HTMLElement[]} buttons
   * @param {number} pane
   */
  showScore(buttons, pane) {
    const { work } = this.view;
    buttons.forEach((button, index) => {
      setAria(button, "pressed", work.scoreOf(pane) === index + 1);
      setAria(button, "disabled", !this.view.readable(pane) || !work.allows(pane, index + 1));
    });
  }

  /** @param {Showing} showing */
  draw(showing) {
    const { work, stage, player, focus, app } = this.view;
    stage.root.classList.add("drawn");
    stage.root.classList.toggle("alone", this.view.solo || this.view.pinned !== "");
    setText(byId("target"), `Scoring ${work.axis.seeds ? "all" : letterOf(focus)}`);
    stage.panes.forEach((view, pane) => {
      setAria(view.root, "current", pane === focus);
      this.showScore(view.buttons, pane);
      setText(view.caption, this.caption(pane, showing));
      setText(view.failure, player.caches[pane].failure);
    });
    this.showScore(this.anchors, focus);
    const { motion, speed, backwards } = player.transport;
    setAria(byId("play"), "pressed", motion !== "paused");
    setAria(byId("inspect"), "pressed", motion === "inspecting");
    setAria(byId("solo"), "pressed", this.view.solo);
    setAria(byId("pin"), "pressed", this.view.pinned !== "");
    setAria(byId("mute"), "pressed", app.speaker.muted);
    setAria(byId("mark"), "pressed", work.marks[focus].has(showing.frames[focus]));
    setAria(byId("next"), "disabled", this.view.nextUnscored(0) !== undefined);
    setText(byId("speed"), `${motion === "playing" && backwards ? "−" : ""}${speed}×`);
    if (work.axis.stepping) setText(byId("owed"), this.steppingOwed());
    const score = work.scoreOf(focus) ?? "no score yet";
    setText(byId("spoken"), `Clip ${letterOf(focus)}${pack.picks ? "" : `: ${score}`}`);
  }

  /**
   * @param {number} pane
   * @param {Showing} showing
   */
  caption(pane, { frames, position }) {
    const { work, player } = this.view;
    const mark = work.marks[pane].get(frames[pane]);
    const fault = pack.faults.find(({ id }) => id === mark?.fault);
    if (mark) return `▼ ${[fault?.label ?? "Marked", mark.note].filter(Boolean).join(": ")}`;
    const { edges } = player.clips[pane];
    if (position >= edges[edges.length - 1] + pack.ticksPerSecond / 1000) return "Ended";
    return work.axis.seeds && pane === 0 ? "One model, one score" : "";
  }

  steppingOwed() {
    const { work, focus } = this.view;
    if (work.allows(focus, 5)) return `Every frame of ${letterOf(focus)} has been seen.`;
    const scores = work.allows(focus, NEEDS_STEPPING_OR_A_MARK) ? "a 5" : "a 4 or 5";
    return `For ${scores}, inspect with S.`;
  }
}
