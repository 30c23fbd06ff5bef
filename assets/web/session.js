// The rater's way through the trials, replayed from the record. These rules mirror src/scoring, so
// that a refusal comes at once. They may be stricter than that, and never looser: `collect` plays
// the record through src/scoring itself.
"use strict";

const NEEDS_STEPPING_OR_A_MARK = 4;
const A_BREAK_SECONDS = 300;
const PRIOR_SECONDS = 30; // The typical pace counts for this much of the rater's own.

/** What has been done in one trial. It knows nothing of others, or a repeat would show itself. */
class TrialWork {
  /** @param {number} position */
  constructor(position) {
    this.position = position;
    this.trial = pack.trials[position];
    this.axis = pack.axes[this.trial.axis];
    this.panes = [...this.trial.panes.keys()];
    /** @type {Entry[][]} The scores of the history that is followed, less those undone. */
    this.scores = this.panes.map(() => []);
    /** @type {Entry[]} The same from every history, the latest last. */
    this.standing = [];
    /** @type {Map<number, Mark>[]} */
    this.marks = this.panes.map(() => new Map());
    /** @type {Set<number>[]} */
    this.seen = this.panes.map(() => new Set());
  }

  /**
   * The panes that take one score together with this one.
   * @param {number} pane
   */
  together(pane) {
    return this.axis.seeds ? this.panes : [pane];
  }

  /** @param {number} pane */
  given(pane) {
    return this.scores[this.together(pane)[0]];
  }

  /**
   * The one that counts. A 4 or 5 from another browser is asked for again, until it is earned here.
   * @param {number} pane
   */
  scoreOf(pane) {
    const panes = this.together(pane);
    const value = this.standing.filter((score) => panes.includes(score.pane ?? 0)).at(-1)?.value;
    return value && (this.given(pane).length > 0 || this.allows(pane, value)) ? value : undefined;
  }

  /**
   * Gives again the scores that only another history has, so that this one can leave the trial.
   * @returns {PageAction[]}
   */
  carriedOver() {
    return this.panes
      .filter((pane) => this.together(pane)[0] === pane)
      .filter((pane) => this.given(pane).length === 0 && this.scoreOf(pane))
      .map((pane) => ({ kind: "score", pane, value: this.scoreOf(pane) }));
  }

  /**
   * Only a mark that says what is wrong counts for the stepping rule.
   * @param {number} pane
   */
  faults(pane) {
    const marks = this.together(pane).flatMap((each) => [...this.marks[each].values()]);
    return marks.filter((mark) => mark.fault);
  }

  /** @param {number} of */
  firstUnseen(of) {
    for (const pane of this.together(of)) {
      let frame = 0;
      while (this.seen[pane].has(frame)) frame++;
      if (frame < pack.clips[this.trial.panes[pane].clip].edges.length - 1) return { pane, frame };
    }
    return undefined;
  }

  /**
   * The stepping rule.
   * @param {number} pane
   * @param {number} value
   */
  allows(pane, value) {
    if (!this.axis.stepping || value < NEEDS_STEPPING_OR_A_MARK || !this.firstUnseen(pane)) {
      return true;
    }
    return value === NEEDS_STEPPING_OR_A_MARK && this.faults(pane).length > 0;
  }

  /**
   * Whether a 4 would be left with nothing to rest on, if only one that an undo brings back.
   * @param {number} pane
   * @param {Mark} mark
   */
  restsOn(pane, mark) {
    const four = this.given(pane).some(({ value }) => value === NEEDS_STEPPING_OR_A_MARK);
    const earned = this.axis.stepping && four;
    return earned && !!this.firstUnseen(pane) && this.faults(pane).every((each) => each === mark);
  }
}

class Session {
  /** @param {ScoreRecord} record */
  constructor(record) {
    this.record = record;
    this.work = pack.trials.map((_, position) => new TrialWork(position));
    /** Positions of the trials to do, the current one first. */
    this.open = [...pack.trials.keys()];
    /** @type {number[]} Those with a clip that could not be shown. */
    this.passed = [];
    /** @type {{trial: number, pane: number}[]} */
    this.undoable = [];
    this.pace = { spent: PRIOR_SECONDS, typical: PRIOR_SECONDS, lastAt: 0 };
    for (const entry of record.history) this.follow(entry);
    for (const work of this.work) work.standing = [];
    for (const score of record.standingScores()) this.work[score.trial ?? 0].standing.push(score);
  }

  /** @param {PageAction[]} actions */
  async add(...actions) {
    if (actions.length === 0) return;
    for (const entry of await this.record.append(actions)) this.follow(entry);
  }

  /** @param {Entry} entry */
  follow(entry) {
    const { kind, trial = 0, pane = 0, value = 0, fault = "", note = "", box, frames = [] } = entry;
    const work = this.work[trial];
    if (kind === "score") {
      work.given(pane).push(entry);
      work.standing.push(entry);
      this.undoable.push({ trial, pane });
      this.followPace(work, entry.at);
    } else if (kind === "pick") {
      this.undoable.push({ trial, pane });
      this.followPace(work, entry.at);
      this.move(kind, trial);
    } else if (kind === "mark") {
      work.marks[pane].set(value, { frame: value, fault, note, box });
    } else if (kind === "unmark") {
      work.marks[pane].delete(value);
    } else if (kind === "seen") {
      for (const frame of frames) work.seen[pane].add(frame);
    } else if (kind === "retry") {
      this.open.push(...this.passed.splice(0));
    } else {
      this.move(kind, trial);
    }
  }

  /**
   * @param {PageAction["kind"]} kind
   * @param {number} trial
   */
  move(kind, trial) {
    this.open = this.open.filter((other) => other !== trial);
    this.passed = this.passed.filter((other) => other !== trial);
    if (kind === "pass") this.passed.push(trial);
    if (kind === "undo") {
      const work = this.work[trial];
      const undone = work.given(this.undoable.pop()?.pane ?? 0).pop();
      work.standing = work.standing.filter((score) => score !== undone);
      this.open.unshift(trial);
    }
    if (kind === "put_off") {
      const end = this.open.findIndex((other) => !this.sameBlock(other, trial));
      this.open.splice(end < 0 ? this.open.length : end, 0, trial);
    }
  }

  /**
   * @param {TrialWork} work
   * @param {number} at
   */
  followPace(work, at) {
    const gap = (at - this.pace.lastAt) / 1000;
    this.pace.lastAt = at;
    if (gap < 0 || gap > A_BREAK_SECONDS) return;
    this.pace.spent += gap;
    this.pace.typical +=
      work.trial.seconds / (work.axis.seeds || pack.picks ? 1 : work.panes.length);
  }

  /**
   * Whether two trials belong to one unbroken run of an axis.
   * @param {number | undefined} one
   * @param {number} other
   */
  sameBlock(one, other) {
    if (one === undefined) return false;
    const [a, b] = [pack.trials[one], pack.trials[other]];
    return a.axis === b.axis && a.round === b.round;
  }

  /**
   * The first trials to do, and the one that Undo would go back to.
   * @param {number} count
   */
  near(count) {
    const behind = this.undoable.filter(({ trial }) => trial !== this.open[0]).slice(-1);
    return [...this.open.slice(0, count), ...behind.map(({ trial }) => trial)];
  }

  /** The current trial's run of its axis. */
  block() {
    const within = (/** @type {number} */ trial) => this.sameBlock(this.open[0], trial);
    return { all: [...pack.trials.keys()].filter(within), open: this.open.filter(within) };
  }

  /** @param {number[]} trials */
  timeFor(trials) {
    const typical = trials.reduce((sum, trial) => sum + pack.trials[trial].seconds, 0);
    const seconds = (typical * this.pace.spent) / this.pace.typical;
    if (seconds < 50) return "under a minute";
    if (seconds < 90 * 60) return `about ${counted(Math.round(seconds / 60), "minute")}`;
    return `about ${Math.round(seconds / 1800) / 2} hours`;
  }

  async putOff() {
    if (!this.sameBlock(this.open[1], this.open[0])) {
      throw new Refusal("This is the last trial of the axis, so it cannot be put off.");
    }
    await this.add({ kind: "put_off", trial: this.open[0] });
  }

  /**
   * Takes back the last score, and makes its trial the current one.
   * @param {"this axis" | "any axis"} reach
   */
  async undo(reach) {
    const last = this.undoable.at(-1);
    if (!last || (reach === "this axis" && !this.sameBlock(this.open[0], last.trial))) {
      throw new Refusal(`There is nothing to undo${pack.picks ? "" : " on this axis"}.`);
    }
    await this.add({ kind: "undo", trial: last.trial });
    return last;
  }
}
