// Where the playhead is and how it moves, as in src/playback. Its owner says how much time passed.
"use strict";

const INSPECT_SECONDS = 0.125;

/**
 * How many of the rising numbers are at most `limit`.
 * @param {number[]} rising
 * @param {number} limit
 */
function countUpTo(rising, limit) {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * A clip that has ended holds its last frame.
 * @param {Clip} clip
 * @param {number} time
 */
function frameAt(clip, time) {
  return clamp(countUpTo(clip.edges, time) - 1, 0, clip.edges.length - 2);
}

class Transport {
  /** @type {"paused" | "playing" | "inspecting"} */
  motion = "playing";
  position = 0;
  speed = 1;
  backwards = false;
  shuttling = false;
  dwelt = 0;
  /** @type {number | undefined} */
  loopIn;
  /** @type {number | undefined} */
  loopOut;

  /** @param {Stops} stops */
  constructor(stops) {
    this.stops = stops;
    this.last = stops.positions.length - 1;
  }

  /** The first stop at or after the time, or the last one. */
  stop(time = this.position) {
    return Math.min(countUpTo(this.stops.positions, Math.floor(time) - 1), this.last);
  }

  loop() {
    const [first, last] = [this.loopIn ?? 0, this.loopOut ?? this.last];
    const end = last === this.last ? this.stops.end : this.stops.positions[last] + 1;
    return { first, last, start: this.stops.starts[first], end };
  }

  /** @param {number} stop */
  goTo(stop) {
    const target = this.stops.positions[clamp(stop, 0, this.last)];
    this.backwards = target < this.position;
    this.position = target;
    this.motion = "paused";
    if (this.shuttling) this.speed = 1;
    this.shuttling = false;
  }

  /** @param {number} stops */
  step(stops) {
    this.goTo(this.stop() + stops);
  }

  /** @param {boolean} backwards */
  play(backwards) {
    const { start, end } = this.loop();
    if (this.motion !== "playing") this.position = this.stops.starts[this.stop()];
    if (this.position < start || this.position >= end) this.position = start;
    this.motion = "playing";
    this.backwards = backwards;
  }

  /** @param {boolean} backwards */
  shuttle(backwards) {
    const again = this.motion === "playing" && this.backwards === backwards;
    this.changeSpeed(again ? 2 : 1 / this.speed);
    this.shuttling = true;
    this.play(backwards);
  }

  /** @param {number} factor */
  changeSpeed(factor) {
    this.speed = clamp(this.speed * factor, 1 / 8, 8);
    this.shuttling = false;
  }

  /** @param {number} stop */
  inspectFrom(stop) {
    this.goTo(stop);
    Object.assign(this, { motion: "inspecting", backwards: false, dwelt: 0 });
  }

  /** @param {"loopIn" | "loopOut"} end */
  toggleLoop(end) {
    this[end] = this[end] === this.stop() ? undefined : this.stop();
    const { first, last } = this.loop();
    if (last < first) this[end === "loopIn" ? "loopOut" : "loopIn"] = undefined;
  }

  /**
   * Inspecting never skips a stop, however late it is.
   * @param {number} seconds
   */
  advance(seconds) {
    const { last, start, end } = this.loop();
    if (this.motion === "playing") {
      const ticks = Math.round(seconds * pack.ticksPerSecond * this.speed);
      const moved = this.position - start + (this.backwards ? -ticks : ticks);
      this.position = start + (((moved % (end - start)) + end - start) % (end - start));
    } else if (this.motion === "inspecting" && (this.dwelt += seconds) >= INSPECT_SECONDS) {
      this.dwelt = Math.min(this.dwelt - INSPECT_SECONDS, INSPECT_SECONDS / 4);
      if (this.stop() >= last) this.motion = "paused";
      else this.position = this.stops.positions[this.stop() + 1];
    }
  }
}
