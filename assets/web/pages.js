// The screens that are only words: the welcome, an axis's card, and the last one.
"use strict";

/**
 * @typedef {object} Page
 * @property {string} eyebrow
 * @property {string} title
 * @property {(HTMLElement | string)[]} body A string is a paragraph. An empty one is left out.
 * @property {HTMLElement[]} buttons
 * @property {Record<string, () => unknown>} [handlers]
 */

/** @implements {View} */
class PageView {
  /** @param {Page} page */
  constructor({ eyebrow, title, body, buttons, handlers = {} }) {
    this.handlers = handlers;
    const heading = element("h1", { tabindex: "-1" }, title);
    const card = element(
      "div",
      { class: "card" },
      element("p", { class: "eyebrow" }, eyebrow),
      heading,
      ...body
        .filter(Boolean)
        .map((part) => (typeof part === "string" ? element("p", {}, part) : part)),
      element("div", { class: "choices" }, ...buttons),
    );
    byId("page").replaceChildren(card);
    heading.focus();
  }

  /** @param {Action} action */
  async handle({ command }) {
    await this.handlers[command]?.();
  }
}

/**
 * A browser numbers a second download of one name, and the rater would then send the first.
 * @param {Session} session
 */
function scoresFileName({ open, passed }) {
  const done = pack.trials.length - open.length - passed.length;
  const part = done < pack.trials.length ? `-${done}-of-${pack.trials.length}` : "";
  return `scores-${pack.rater}${part}.json`;
}

function axesInUse() {
  return [...pack.axes.keys()].filter((axis) => pack.trials.some((trial) => trial.axis === axis));
}

function whereToSend() {
  return pack.returnTo || "the person who sent you this pack";
}

/** @param {string} sentence */
function troublePage(sentence) {
  return { eyebrow: "clipjury", title: "This page cannot start", body: [sentence], buttons: [] };
}

/** @param {Session} session */
function undoButton({ undoable }) {
  return undoable.length > 0
    ? [commandButton("undo", `Undo the last ${pack.picks ? "pick" : "score"}`, "Backspace")]
    : [];
}

/** @param {ScoreRecord} record */
function twoBrowsersNote(record) {
  return record.latestElsewhere > 0
    ? "You went on in two browsers, and the scores from both count. Where you scored a clip in " +
        "both, the later score stands."
    : "";
}

/**
 * @param {App} app
 * @returns {Page}
 */
function welcomePage(app) {
  const { session } = app;
  const begun = app.record.history.length > 0;
  const time = session.timeFor(session.open);
  const lines = [
    pack.picks
      ? `Watch the clips side by side, and pick one. ${pack.axes[0].question}`
      : "Watch the clips side by side, and give each a score from 1 to 5, one question at a time.",
    `${begun ? "What is left takes" : "It takes"} ${time}. You can stop, and go on later.`,
    `At the end, save your scores and send that one small file to ${whereToSend()}.`,
  ];
  return {
    eyebrow: pack.synthetic ? "Blind scoring · synthetic demo" : "Blind scoring",
    title: `${begun ? "Welcome back" : "Welcome"}, ${pack.rater}`,
    body: [
      element("ol", {}, ...lines.map((line) => element("li", {}, line))),
      begun
        ? ""
        : "Have you begun already? Save your scores in the page that you used, and load them here.",
      twoBrowsersNote(app.record),
    ],
    buttons: [
      commandButton("confirm", begun ? "Go on" : "Start", "Enter", "primary"),
      commandButton("load", "Load saved scores", ""),
    ],
    handlers: { confirm: () => app.resume() },
  };
}

/**
 * @param {App} app
 * @returns {Page}
 */
function cardPage(app) {
  const { session } = app;
  const { trial, axis } = session.work[session.open[0]];
  const { open } = session.block();
  return {
    eyebrow: `Axis ${axesInUse().indexOf(trial.axis) + 1} of ${axesInUse().length}`,
    title: axis.name,
    body: [
      element("p", { class: "lead" }, axis.question),
      element("div", { class: "anchors" }, ...anchorRows(axis, "div")),
      axis.seeds ? "Each trial shows three clips from one model, and takes one score." : "",
      axis.stepping
        ? "Give 1 to 3 at full speed, then press S to step through the rest. A 5 needs every " +
          "frame to have been seen; a 4 needs the same, or a frame marked with X and what is wrong."
        : "",
      axis.needsAudio ? "Turn your sound on. You hear the clip that has the focus." : "",
      `${counted(open.length, "trial")}, ${session.timeFor(open)}.`,
    ],
    buttons: [
      commandButton("confirm", "Start", "Enter", "primary"),
      ...undoButton(session),
      commandButton("back", "Stop here", "Esc"),
    ],
    handlers: {
      confirm: () => {
        if (axis.needsAudio) app.speaker.muted = false;
        app.showTrial();
      },
      back: () => app.showFinish(),
      undo: () => app.undo("any axis"),
    },
  };
}

/**
 * @param {App} app
 * @returns {Page}
 */
function finishPage(app) {
  const { session } = app;
  const { open, passed } = session;
  const more = open.length > 0;
  const done = pack.trials.length - open.length - passed.length;
  const goOn = async () => {
    if (!more && passed.length > 0) await session.add({ kind: "retry" });
    if (session.open.length > 0) app.resume();
  };
  const saved = app.record.downloaded === app.record.entries.size && done > 0;
  const file = `the file ${scoresFileName(session)} from your downloads to`;
  const send = saved ? `Send ${file}` : `Save your scores, then send ${file}`;
  const thanks = saved ? "Now send your file." : "One step is left.";
  const save = commandButton(
    "save",
    saved ? "Save again" : "Save my scores",
    "Ctrl+S",
    more || saved ? "" : "primary",
  );
  const again = passed.length > 0 ? [commandButton("confirm", "Try those again", "Enter")] : [];
  return {
    eyebrow: `${done} of ${counted(pack.trials.length, "trial")} done`,
    title: more ? "Stop here?" : `Thank you, ${pack.rater}. ${thanks}`,
    body: [
      element("p", { class: "lead" }, `${send} ${whereToSend()}.`),
      saved
        ? "If it is not there, the browser refused the download. Allow it, and save again."
        : "",
      more
        ? `What is left takes ${session.timeFor(open)}. To go on later, open this page again from ` +
          "the same folder, in this browser. Anywhere else, load the saved file. You can send a " +
          "file now, and a fuller one later."
        : "If you save it more than once, send the newest. Nothing leaves this computer until you do.",
      twoBrowsersNote(app.record),
      passed.length > 0
        ? `${counted(passed.length, "trial")} had a clip that could not be shown. Save your ` +
          "scores first. Then unzip the whole pack again, load the saved file there, and they " +
          "can be tried once more at the end."
        : "",
    ],
    buttons: more
      ? [commandButton("confirm", "Go on", "Enter", "primary"), save, ...undoButton(session)]
      : [save, ...again, ...undoButton(session)],
    handlers: {
      confirm: more || passed.length > 0 ? goOn : () => app.save(),
      saved: () => app.showFinish(),
      back: () => more && app.resume(),
      undo: () => app.undo("any axis"),
    },
  };
}

/**
 * The bar at the top: the axes, and how far the rater has come.
 * @param {Session} session
 */
function drawProgress(session) {
  const { open } = session;
  const now = pack.trials[open[0]];
  const waiting = open.map((trial) => pack.trials[trial]).filter((t) => t.round === now.round);
  const chips = pack.axes.map((axis, index) => {
    const chip = element("li", {}, axis.name);
    chip.classList.toggle("done", !waiting.some((trial) => trial.axis === index));
    if (index === now?.axis) setAria(chip, "current", "step");
    return chip;
  });
  byId("axes").replaceChildren(...axesInUse().map((axis) => chips[axis]));
  const block = session.block();
  const rounds = new Set(pack.trials.map((trial) => trial.round));
  const parts = now && [
    pack.synthetic ? "Synthetic" : "",
    rounds.size > 1 ? `Round ${[...rounds].indexOf(now.round) + 1} of ${rounds.size}` : "",
    `Trial ${block.all.length - block.open.length + 1} of ${block.all.length}`,
    `${session.timeFor(open)} left in all`,
  ];
  setText(byId("where"), parts?.filter(Boolean).join(" · ") ?? "");
  Object.assign(byId("progress"), { value: 1 - open.length / pack.trials.length });
}
