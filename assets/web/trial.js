// The scoring screen: one trial's panes, its prompt and its anchors.
"use strict";

const SAVE_SEEN_AFTER_MS = 700;
// By then this trial's own decoders have got ahead.
const PREPARE_NEXT_AFTER_MS = 1000;
const LEAP_STOPS = 10;
const JUMPS = ["leap_back", "leap_on", "first_stop", "last_stop", "scrub"];
// Scores that follow a refused one so closely were typed with it, and would land a clip too early.
const BURST_MS = 700;

/** @type {Record<string, (transport: Transport, value: number) => void>} */
const MOVES = {
  step_back: (transport) => transport.step(-1),
  step_forward: (transport) => transport.step(1),
  leap_back: (transport) => transport.step(-LEAP_STOPS),
  leap_on: (transport) => transport.step(LEAP_STOPS),
  first_stop: (transport) => transport.goTo(0),
  last_stop: (transport) => transport.goTo(transport.last),
  scrub: (transport, stop) => transport.goTo(stop),
  play: (transport) => (transport.motion === "paused" ? transport.play(false) : transport.step(0)),
  pause: (transport) => transport.step(0),
  shuttle_back: (transport) => transport.shuttle(true),
  shuttle_forward: (transport) => transport.shuttle(false),
  slower: (transport) => transport.changeSpeed(1 / 2),
  faster: (transport) => transport.changeSpeed(2),
  next_speed: (transport) => transport.changeSpeed(transport.speed > 1 / 4 ? 1 / 2 : 4),
  loop_in: (transport) => transport.toggleLoop("loopIn"),
  loop_out: (transport) => transport.toggleLoop("loopOut"),
};

/** @type {Record<string, (stage: Stage, pane: number) => void>} */
const LOOKS = {
  zoom_in: (stage, pane) => stage.zoomBy(pane, ZOOM_NOTCH),
  zoom_out: (stage, pane) => stage.zoomBy(pane, 1 / ZOOM_NOTCH),
  fit: (stage) => (stage.zoom = { scale: 1, x: 0.5, y: 0.5 }),
  actual_size: (stage) => stage.actualSize(),
  pan_left: (stage, pane) => stage.pan(pane, stage.size.height / 6, 0),
  pan_right: (stage, pane) => stage.pan(pane, -stage.size.height / 6, 0),
  pan_up: (stage, pane) => stage.pan(pane, 0, stage.size.height / 6),
  pan_down: (stage, pane) => stage.pan(pane, 0, -stage.size.height / 6),
};

/** @implements {View} */
class TrialView {
  solo = false;
  /** @type {"" | "First frame" | "Reference"} */
  pinned = "";
  /** @type {FrameCache | undefined} The pinned first frame's. */
  firstFrame;
  /** @type {number[]} While inspecting, the grid holds only these. */
  enlarged = [];
  /** @type {number[]} When each pane first came on screen. */
  shownAt = [];
  /** @type {number | undefined} The stop at which the rater paused an inspection. */
  inspectedTo;
  /** When the last action was carried out, if it was a jump. */
  jumpedAt = 0;
  noScoresUntil = 0;
  saveTimer = 0;
  openingTimer = 0;
  painted = "";

  /**
   * @param {App} app
   * @param {number} [focus]
   */
  constructor(app, focus) {
    this.app = app;
    this.work = app.session.work[app.session.open[0]];
    this.prompt = pack.prompts[this.work.trial.prompt];
    /** @type {number[][]} Frames seen are stored in batches, because a write would slow a step. */
    this.unsaved = this.work.panes.map(() => []);
    /** @type {Player} */
    this.player = new Player(this.work.trial, app, {
      focus: () => this.focus,
      pictureSize: (pane) => this.pictureSize(pane),
      draw: (showing, pictures) => this.draw(showing, pictures),
      presented: (showing) => this.presented(showing),
    });
    this.stage = new Stage(this.player.clips, this.prompt.reference, app, () => this.repaint());
    for (const { canvas } of this.stage.panes) canvas.oncontextlost = () => this.startAgain();
    this.timeline = new Timeline(this.player, this.work, app);
    this.marking = new Marking(this);
    this.focus = focus ?? this.nextUnscored(0) ?? 0;
    this.panel = new TrialPanel(this);
    this.repaint();
  }

  repaint() {
    this.painted = "";
    this.player.redraw();
  }

  /** When the graphics driver restarts, every picture that is held or shown turns black. */
  startAgain() {
    if (this.player.closed) return;
    this.shownAt = [];
    this.app.openings.clear();
    this.close();
    this.app.run(() => this.app.view === this && this.app.showTrial(this.focus));
  }

  /** @param {string} key */
  commandFor(key) {
    return this.marking.commandFor(key);
  }

  /** @param {Action} action */
  async handle(action) {
    // Of the jumps that piled up during a wait, only the last is worth showing.
    const jumps = JUMPS.includes(action.command);
    if (!jumps || action.at > this.jumpedAt) await this.player.settled();
    this.jumpedAt = jumps ? performance.now() : 0;
    if (await this.marking.answer(action)) return this.repaint();
    const { command, value = 0, pane = this.focus } = action;
    const count = this.work.panes.length;
    this.focus = pane;
    this.repaint();
    if (MOVES[command]) {
      this.player.move((transport) => MOVES[command](transport, value));
      if (this.player.transport.motion === "playing") this.enlarged = [];
    }
    LOOKS[command]?.(this.stage, pane);
    /** @type {Record<string, () => unknown>} */
    const handlers = {
      score: () => this.score(value, action.at),
      confirm: () => this.finish(),
      put_off: () => this.putOff(),
      undo: () => this.undo(),
      back: () => this.saveSeen().then(() => this.app.showFinish()),
      focus_next: () => (this.focus = (pane + 1) % count),
      focus_previous: () => (this.focus = (pane + count - 1) % count),
      inspect: () => this.inspect(),
      first_unseen: () => this.goToUnseen(),
      scroll_prompt: () => this.panel.scrollPrompt(),
      solo: () => this.toggleSolo(),
      pin: () => this.nextPin(),
      mute: () => (this.app.speaker.muted = !this.app.speaker.muted),
      mark: () => this.marking.begin(action),
      note: () => this.marking.begin(action),
      box: () => this.marking.begin(action),
      previous_mark: () => this.marking.jump(-1),
      next_mark: () => this.marking.jump(1),
    };
    await handlers[command]?.();
    this.repaint();
  }

  /** @param {number} pane */
  readable(pane) {
    return this.work.together(pane).every((each) => !this.player.caches[each].failure);
  }

  /** @param {number} from */
  nextUnscored(from) {
    const { panes } = this.work;
    const owed = (/** @type {number} */ pane) => !this.work.scoreOf(pane) && this.readable(pane);
    return [...panes.slice(from), ...panes].find(owed);
  }

  /**
   * Stores the frames seen so far, and then the actions, as one write.
   * @param {PageAction[]} actions
   */
  async add(...actions) {
    /** @type {PageAction[]} */
    const seen = this.unsaved.flatMap((frames, pane) =>
      frames.length > 0 ? [{ kind: "seen", pane, frames: frames.splice(0) }] : [],
    );
    const trial = this.work.position;
    await this.app.session.add(...[...seen, ...actions].map((action) => ({ ...action, trial })));
  }

  saveSeen() {
    return this.add();
  }

  /**
   * @param {number} value
   * @param {number} askedAt
   */
  async score(value, askedAt) {
    const { work, focus: pane } = this;
    if (!this.readable(pane)) throw new Refusal("A clip that cannot be shown cannot be scored.");
    const unshown = work.together(pane).find((each) => !(this.shownAt[each] <= askedAt));
    if (unshown !== undefined) this.noScoresUntil = performance.now() + BURST_MS;
    if (unshown !== undefined || askedAt < this.noScoresUntil) {
      throw new Refusal(
        `${letterOf(unshown ?? pane)} has to be on screen before it can be scored.`,
      );
    }
    if (!work.allows(pane, value)) {
      const letter = letterOf(work.firstUnseen(pane)?.pane ?? pane);
      const or =
        value === NEEDS_STEPPING_OR_A_MARK ? ", or a frame marked with X and what is wrong" : "";
      throw new Refusal(
        `A ${value} needs every frame of ${letter} stepped through${or}. Inspect (S) does that.`,
      );
    }
    await this.add({ kind: "score", pane, value });
    const next = this.nextUnscored(pane);
    if (next === undefined) this.enlarged = [];
    this.focus = next ?? pane;
  }

  async finish() {
    const owed = this.nextUnscored(this.focus);
    if (owed !== undefined) {
      this.focus = owed;
      throw new Refusal(`${letterOf(owed)} has no score yet. Score it, or put the trial off.`);
    }
    const all = this.work.panes.every((pane) => this.work.scoreOf(pane));
    await this.leave(() => this.add(...this.work.carriedOver(), { kind: all ? "next" : "pass" }));
  }

  /** @param {() => Promise<void>} change */
  async leave(change) {
    await this.saveSeen();
    await change();
    const { session } = this.app;
    if (session.sameBlock(session.open[0], this.work.position)) this.app.showTrial();
    else this.app.showCard();
  }

  async putOff() {
    await this.leave(() => this.app.session.putOff());
    this.app.tell("That trial is put off to the end of this axis.");
  }

  async undo() {
    await this.saveSeen();
    await this.app.undo("this axis");
  }

  goToUnseen() {
    if (!this.work.axis.stepping) {
      throw new Refusal("This axis does not need every frame to be seen.");
    }
    const unseen = this.work.firstUnseen(this.focus);
    if (!unseen) throw new Refusal("Every frame of this clip has been seen.");
    this.focus = unseen.pane;
    this.player.goToFrame(unseen.pane, unseen.frame);
  }

  /**
   * Enlarges the clips that still need a score, and starts at the first stop that any of them has
   * yet to show, so that one pass is enough.
   */
  inspect() {
    const { work, player } = this;
    const { transport } = player;
    if (transport.motion === "inspecting") {
      this.inspectedTo = transport.stop();
      return player.move(() => transport.step(0));
    }
    const panes = work.panes.filter((pane) => !work.scoreOf(pane) || pane === this.focus);
    this.enlarged = this.nextUnscored(0) === undefined ? [] : panes;
    const { first, last } = transport.loop();
    /** @type {(pane: number, time: number) => boolean} */
    const lacks = (pane, time) =>
      this.readable(pane) && !work.seen[pane].has(frameAt(player.clips[pane], time));
    const owed = transport.stops.positions.findIndex(
      (time, stop) => stop >= first && stop <= last && panes.some((pane) => lacks(pane, time)),
    );
    const here = transport.stop();
    const resumes = transport.motion === "paused" && this.inspectedTo === here && here < last;
    const from = work.axis.stepping && owed >= 0 ? owed : resumes ? here : first;
    player.move(() => transport.inspectFrom(Math.max(first, from)));
  }

  toggleSolo() {
    this.solo = this.inView().length > 1 || this.pinned !== "";
    this.pinned = "";
    this.enlarged = [];
  }

  nextPin() {
    const afterFirst = this.prompt.reference ? "Reference" : "";
    this.pinned = !this.pinned ? "First frame" : this.pinned === "Reference" ? "" : afterFirst;
    this.solo = false;
  }

  inView() {
    if (this.solo || this.pinned) return [this.focus];
    return this.enlarged.includes(this.focus) ? this.enlarged : this.work.panes;
  }

  /** @param {number} pane */
  pictureSize(pane) {
    const views = this.inView().map((each) => this.stage.panes[each]);
    if (!this.painted) this.stage.arrange(this.pinned ? [this.stage.pinned, ...views] : views);
    return this.stage.pictureSize(pane);
  }

  /**
   * @param {Showing} showing
   * @param {(ImageBitmap | undefined)[]} pictures
   */
  draw(showing, pictures) {
    const { stage, work } = this;
    const panes = this.inView();
    const { motion } = this.player.transport;
    const painted = [showing.frames, motion, pictures.map((each) => each?.width)].join();
    if (painted !== this.painted) {
      for (const pane of panes) {
        const mark = work.marks[pane].get(showing.frames[pane]);
        stage.paint(stage.panes[pane], pane, pictures[pane], mark?.box);
      }
      this.drawPinned();
      this.panel.draw(showing);
      this.timeline.draw(this.focus, showing);
    }
    this.painted = painted;
    return panes;
  }

  drawPinned() {
    const { stage, focus } = this;
    const clip = this.pinned === "First frame" ? this.player.clips[focus] : undefined;
    if (this.firstFrame?.clip !== clip) {
      this.firstFrame?.close();
      this.firstFrame = clip && new FrameCache(clip, this.app, 0, () => this.repaint());
    }
    void this.firstFrame?.want({ frame: 0, size: stage.pictureSize(focus) });
    setText(stage.pinned.caption, this.pinned);
    stage.reference.hidden = this.pinned !== "Reference";
    if (this.pinned) stage.paint(stage.pinned, focus, this.firstFrame?.pictures.get(0), undefined);
  }

  /** @param {Showing} showing */
  presented({ panes, frames, still }) {
    const { work, app } = this;
    if (this.shownAt.length === 0) {
      app.library.keepFor(app.session.near(2));
      clearTimeout(this.openingTimer);
      this.openingTimer = setTimeout(() => this.prepareNext(), PREPARE_NEXT_AFTER_MS);
    }
    const owed = work.firstUnseen(this.focus);
    const counts = still && work.axis.stepping && !app.help.open;
    for (const pane of panes) {
      this.shownAt[pane] ??= performance.now();
      if (!counts || work.seen[pane].has(frames[pane])) continue;
      work.seen[pane].add(frames[pane]);
      this.unsaved[pane].push(frames[pane]);
      clearTimeout(this.saveTimer);
      this.saveTimer = setTimeout(() => app.run(() => app.view?.saveSeen?.()), SAVE_SEEN_AFTER_MS);
    }
    if (owed && !work.firstUnseen(this.focus)) this.repaint();
  }

  prepareNext() {
    const { session, openings } = this.app;
    const panes = session
      .near(2)
      .slice(1)
      .flatMap((trial) => pack.trials[trial].panes);
    void openings.prepare(
      panes.map(({ clip }) => pack.clips[clip]),
      this.stage.size,
      this.app,
    );
  }

  close() {
    clearTimeout(this.openingTimer);
    // The record does not have these, so they must not earn a score if the trial comes back.
    this.unsaved.forEach((frames, pane) => {
      for (const frame of frames.splice(0)) this.work.seen[pane].delete(frame);
    });
    clearTimeout(this.saveTimer);
    this.firstFrame?.close();
    this.player.close();
    this.stage.close();
  }
}
