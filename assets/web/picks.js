// A pack of picks: each trial takes one answer, which is its best pane. The trials are fixed when
// the pack is made, so the page needs no statistics.
"use strict";

/** The commands that only scoring has. */
const NOT_FOR_PICKS = "confirm put_off first_unseen mark note box previous_mark next_mark".split(
  " ",
);

class PickView extends TrialView {
  /** @param {App} app */
  constructor(app) {
    super(app);
    /** @type {(label: string, value: number) => HTMLElement} */
    const answer = (label, value) => {
      const button = commandButton("score", label, `${value}`, "answer");
      button.dataset.value = `${value}`;
      return button;
    };
    this.stage.panes.forEach(({ buttons, caption }, pane) => {
      for (const button of buttons) button.remove();
      const best = answer("Best", pane + 1);
      setAria(best, "label", `${letterOf(pane)} is the best`);
      caption.before(best);
    });
    setText(byId("axis"), this.work.axis.question);
    const count = this.work.panes.length;
    setText(
      byId("question"),
      `Press 1 ${count === 2 ? "or" : "to"} ${count}, or click Best above a clip.`,
    );
    byId("anchors").replaceChildren(answer("No difference", 0));
  }

  /** @param {Action} action */
  async handle(action) {
    if (!NOT_FOR_PICKS.includes(action.command)) await super.handle(action);
  }

  /**
   * @param {number} value The best pane, counted from 1. With 0 there is no difference.
   * @param {number} askedAt
   */
  async score(value, askedAt) {
    const { panes } = this.work;
    if (value > panes.length) throw new Refusal(`This trial has only ${panes.length} panes.`);
    if (!panes.every((pane) => this.readable(pane))) {
      await this.leave(() => this.add({ kind: "pass" }));
      return this.app.tell("That trial had a clip that could not be shown, so it is left out.");
    }
    const unshown = panes.find((pane) => !(this.shownAt[pane] <= askedAt));
    if (unshown !== undefined) {
      throw new Refusal(`${letterOf(unshown)} has not been on screen yet. Look at it first.`);
    }
    await this.leave(() => this.add({ kind: "pick", value }));
  }
}

/** Call it before the commands are described. */
function fitThePageToPicks() {
  document.body.classList.add("picks");
  const kept = COMMANDS.filter(
    (row) => !NOT_FOR_PICKS.includes(row.command) || row.keys[0] === "Enter",
  );
  COMMANDS.splice(0, COMMANDS.length, ...kept);
  const [best, confirm] = COMMANDS;
  best.label = "Pick the best clip";
  confirm.label = "Go on";
  COMMANDS.splice(1, 0, { ...best, label: "No difference", keys: ["0"] });
}
