// Holds a clip's frames around the playhead, at the size of their pane and within a budget.
//  1. All that is decoded within reach of the playhead is kept.
//  2. A group is begun again only when a near frame is missing. Reach is twice as far as near, so
//     that a walk back does not decode one group again at each step.
//  3. Going forwards, decoding runs on to the edge of reach and waits there, so that play keeps
//     its whole lead and decodes nothing twice.
"use strict";

const UNDECODABLE =
  "This browser could not decode the clip. Save your scores, and load them in this page in " +
  "another browser.";

/**
 * @typedef {object} Demand
 * @property {number} frame
 * @property {Size} size
 * @property {boolean} [backwards]
 * @property {boolean} [playing]
 * @property {boolean} [onScreen] A step's decoding runs on only then, or it would slow the drawing.
 */

class FrameCache {
  /** @type {Map<number, ImageBitmap>} */
  pictures = new Map();
  /** @type {ClipDecoder | undefined} */
  decoder;
  /** Why the clip cannot be shown, or empty. */
  failure = "";
  /** Since the last new picture. One may be the browser's doing, and is not yet the clip's. */
  setbacks = 0;
  /** @type {Demand} */
  demand = { frame: 0, size: { width: 0, height: 0 } };
  /** Found for each decoder, by its swatch. */
  weakBlue = false;
  /** @type {Promise<void> | undefined} */
  working;
  closed = false;

  /**
   * @param {Clip} clip
   * @param {App} app
   * @param {number} budget In bytes.
   * @param {() => void} changed Called when the playhead's frame arrives, or the clip fails.
   */
  constructor(clip, { library, painters }, budget, changed) {
    this.clip = clip;
    this.bytes = library.bytes(clip.pictures);
    this.budget = budget;
    this.changed = changed;
    this.painters = painters;
    this.count = clip.edges.length - 1;
  }

  /**
   * Settles when there is nothing more to decode.
   * @param {Demand} demand
   */
  want(demand) {
    this.demand = demand;
    for (const [held, picture] of this.pictures) {
      // After a zoom the old picture stands in until the sharp one comes.
      if (held === demand.frame || (!this.lacks(held) && this.withinReach(held))) continue;
      picture.close();
      this.pictures.delete(held);
    }
    return (this.working ??= this.work());
  }

  /** How many frames the budget holds beside the playhead's. Two thirds of them are ahead. */
  reach() {
    const { width, height } = this.demand.size;
    const others = Math.max(3, Math.floor(this.budget / (width * height * 4)) - 1);
    const behind = Math.floor(others / 3);
    return { ahead: others - behind, behind };
  }

  /**
   * Playback loops, so the first frame follows the last.
   * @param {number} distance In the direction of travel.
   */
  frameAhead(distance) {
    const { frame, backwards } = this.demand;
    return (
      (((backwards ? frame - distance : frame + distance) % this.count) + this.count) % this.count
    );
  }

  /** @param {number} frame */
  withinReach(frame) {
    const step = frame - this.demand.frame;
    const distance = ((this.demand.backwards ? -step : step) + this.count) % this.count;
    const { ahead, behind } = this.reach();
    return distance <= ahead || this.count - distance <= behind;
  }

  /** @param {number} frame */
  lacks(frame) {
    return this.pictures.get(frame)?.width !== this.demand.size.width;
  }

  /** The most urgent first. Play has no use for those behind it. */
  missingNear() {
    const { ahead, behind } = this.reach();
    const near = ahead + behind + 1 >= this.count ? this.count : Math.ceil(ahead / 2);
    const back = this.demand.playing ? 0 : -1 / 2;
    return Array.from({ length: near + 1 }, (_, distance) => [distance, distance * back])
      .flat()
      .map((distance) => this.frameAhead(Math.trunc(distance)))
      .filter((frame) => this.lacks(frame));
  }

  /** The first that is missing within reach, going forwards. */
  missingAhead() {
    const { backwards, playing, onScreen } = this.demand;
    if (backwards || !(playing || onScreen)) return undefined;
    const length = Math.min(this.reach().ahead + 1, this.count);
    return Array.from({ length }, (_, distance) => this.frameAhead(distance)).find((frame) =>
      this.lacks(frame),
    );
  }

  /** The frame to decode towards. One that the decoder is coming to anyway goes first. */
  nextGoal() {
    const [near, ahead, { decoder }] = [this.missingNear(), this.missingAhead(), this];
    const coming = near.find((frame) => decoder?.comesTo(frame));
    if (coming !== undefined || ahead === undefined) return coming ?? near[0];
    if (decoder?.comesTo(ahead)) return this.withinReach(decoder.coded) ? ahead : near[0];
    return near[0] ?? (ahead % this.clip.group === 0 ? ahead : undefined);
  }

  async work() {
    const bytes = await this.bytes;
    if (bytes?.length !== this.clip.offsets.at(-1)) this.failure = MISSING_FILE;
    while (bytes && !this.failure && !this.closed) {
      const goal = this.nextGoal();
      if (goal === undefined) break;
      try {
        if (!this.decoder?.works()) {
          this.decoder = new ClipDecoder(this.clip, bytes, (...given) => this.take(...given));
        }
        if (!this.decoder.comesTo(goal)) await this.decoder.seek(goal);
        await this.decoder.decodeNext();
      } catch {
        this.decoder?.close();
        if (++this.setbacks > 1) this.failure = UNDECODABLE;
      }
    }
    if (this.failure) this.changed();
    else this.working = undefined;
  }

  /**
   * If the pane changes size meanwhile, the frame stays missing and is decoded again.
   * @param {number} frame
   * @param {VideoFrame} decoded
   */
  async take(frame, decoded) {
    const { size } = this.demand;
    if (frame < 0) this.weakBlue = await this.painters.findWeakBlue(decoded, size);
    if (frame < 0 || !this.withinReach(frame) || !this.lacks(frame)) return;
    const picture = await this.painters.paint({ frame: decoded, size, weakBlue: this.weakBlue });
    if (this.closed || picture.width !== this.demand.size.width) return picture.close();
    this.pictures.get(frame)?.close();
    this.pictures.set(frame, picture);
    this.setbacks = 0;
    if (frame === this.demand.frame) this.changed();
  }

  close() {
    this.closed = true;
    this.decoder?.close();
    for (const picture of this.pictures.values()) picture.close();
    this.pictures.clear();
  }
}
