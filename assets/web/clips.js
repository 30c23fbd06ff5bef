// From a clip's file to pictures that are ready to draw.
// A page opened from a folder may not fetch its neighbours, so each file is a script.
"use strict";

const MISSING_FILE =
  "This clip's file is missing or damaged. Save your scores first. Then unzip the whole pack " +
  "again, or ask for it once more, and load the saved file there.";
const UNDECODABLE =
  "This browser could not decode the clip. Save your scores, and load them in this page in " +
  "another browser.";

/** @param {string} text */
function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/**
 * @param {Clip} clip
 * @returns {VideoDecoderConfig}
 */
function decoderConfig(clip) {
  return {
    codec: clip.codec,
    description: fromBase64(clip.description),
    codedWidth: clip.width,
    codedHeight: clip.height,
    optimizeForLatency: true,
  };
}

// A file leaves several copies of its text as garbage, and Firefox lets 400 MiB of that pile up. A
// large buffer makes it collect now, and takes no memory, because it is never touched.
function inviteCollection() {
  try {
    void new ArrayBuffer(256 << 20);
  } catch {
    // A browser that cannot find the room has collected already.
  }
}

/** The bytes of the files that are in use, or are about to be. */
class FileLibrary {
  /** @type {Map<string, Promise<Uint8Array | undefined>>} */
  files = new Map();
  /** @type {Map<string, Uint8Array>} */
  arrived = new Map();
  /** @type {WeakMap<Uint8Array, Promise<AudioBuffer | undefined>>} */
  sounds = new WeakMap();

  constructor() {
    Reflect.set(window, "clipjuryFile", (/** @type {string} */ name, /** @type {string} */ text) =>
      this.arrived.set(name, fromBase64(text)),
    );
  }

  /**
   * Gives nothing for a file that is missing or cut short.
   * @param {string} name
   */
  bytes(name) {
    const loading =
      this.files.get(name) ??
      new Promise((resolve) => {
        const script = element("script", { src: `files/${name}.js` });
        script.onload = script.onerror = () => {
          script.remove();
          resolve(this.arrived.get(name));
          if (!this.arrived.delete(name)) this.files.delete(name);
        };
        document.head.append(script);
      });
    this.files.set(name, loading);
    return loading;
  }

  /**
   * Gives nothing for a file that is missing or damaged.
   * @param {string} name
   */
  async sound(name) {
    const bytes = await this.bytes(name);
    if (bytes && !this.sounds.has(bytes)) this.sounds.set(bytes, decodeSound(bytes));
    return bytes && this.sounds.get(bytes);
  }

  /**
   * Loads the files of these trials, and lets all others go.
   * @param {number[]} trials
   */
  keepFor(trials) {
    const panes = trials.flatMap((trial) => pack.trials[trial].panes);
    const pictures = panes.map(({ clip }) => pack.clips[clip].pictures);
    const sounds = panes.filter(({ gain }) => gain > 0).map(({ clip }) => pack.clips[clip].sound);
    for (const name of this.files.keys()) {
      if (!pictures.includes(name) && !sounds.includes(name)) this.files.delete(name);
    }
    const fresh = [...pictures, ...sounds].filter((name) => !this.files.has(name));
    if (fresh.length === 0) return;
    void Promise.all(fresh.map((name) => this.bytes(name))).then(inviteCollection);
    for (const name of sounds) void this.sound(name);
  }
}

// Holds the frames around the playhead at the size of their pane, within a budget.
//  1. A group of frames, from one key frame to the next, is always decoded whole and flushed.
//  2. Each coded frame carries its number in its timestamp, and its picture is filed under that.
//     The swatch of painter.js is frame -1.
//  3. A group is decoded when a near frame is missing, and all of it that is within reach is kept.
//     Reach is twice as far as near, so that a walk does not decode one group again at each step.
class FrameCache {
  /** @type {Map<number, ImageBitmap>} */
  pictures = new Map();
  /** @type {VideoDecoder | undefined} */
  decoder;
  /** Why the clip cannot be shown, or empty. */
  failure = "";
  size = { width: 0, height: 0 };
  frame = 0;
  direction = 1;
  /** Pictures that the decoder has yet to give for this group. */
  owed = 0;
  /** @type {Painter | PaintWorkers | undefined} Chosen for each decoder, by its swatch. */
  painter;
  weakBlue = false;
  /** Settles when all that the decoder has given is filed. */
  taking = Promise.resolve();
  /** Ends the wait in feed(). */
  fed = () => {};
  busy = false;
  closed = false;

  /**
   * @param {Clip} clip
   * @param {App} app
   * @param {number} budget In bytes.
   * @param {() => void} changed Called when the playhead's frame arrives, or the clip fails.
   */
  constructor(clip, { library, workers }, budget, changed) {
    this.clip = clip;
    this.bytes = library.bytes(clip.pictures);
    this.budget = budget;
    this.changed = changed;
    this.workers = workers;
    this.count = clip.edges.length - 1;
  }

  /**
   * @param {number} frame
   * @param {boolean} backwards
   * @param {Size} size
   */
  want(frame, backwards, size) {
    Object.assign(this, { frame, size, direction: backwards ? -1 : 1 });
    for (const [held, picture] of this.pictures) {
      // After a zoom the old picture stands in until the sharp one comes.
      const fits = picture.width === size.width;
      if (held === frame || (fits && this.withinReach(held))) continue;
      picture.close();
      this.pictures.delete(held);
    }
    if (!this.busy) void this.work();
  }

  /** How many frames the budget holds ahead of the playhead, with half as many behind it. */
  reach() {
    return Math.max(2, Math.floor(this.budget / (this.size.width * this.size.height * 4) / 1.5));
  }

  /** @param {number} frame */
  withinReach(frame) {
    const ahead = ((frame - this.frame) * this.direction + this.count) % this.count;
    return Math.min(ahead, 2 * (this.count - ahead)) <= this.reach();
  }

  /** @param {number} frame */
  lacks(frame) {
    return this.pictures.get(frame)?.width !== this.size.width;
  }

  /** The most urgent frame that is missing. Playback loops, so the first follows the last. */
  nextMissing() {
    const near = this.reach() * 1.5 >= this.count ? this.count : Math.ceil(this.reach() / 2);
    for (let distance = 0; distance <= near; distance++) {
      for (const step of [distance, -Math.floor(distance / 2)]) {
        const frame = (this.frame + step * this.direction + this.count) % this.count;
        if (this.lacks(frame)) return frame;
      }
    }
    return undefined;
  }

  async work() {
    this.busy = true;
    const bytes = await this.bytes;
    if (bytes?.length !== this.clip.offsets.at(-1)) this.failure = MISSING_FILE;
    // A browser may take an idle decoder away, so one failure is not yet the clip's.
    for (let failures = 0; bytes && !this.failure && !this.closed;) {
      const frame = this.nextMissing();
      if (frame === undefined) break;
      try {
        await this.decodeGroup(bytes, frame - (frame % this.clip.group));
        failures = 0;
      } catch {
        this.closeDecoder();
        if (++failures > 1) this.failure = UNDECODABLE;
      }
    }
    this.busy = this.failure !== "";
    if (this.failure) this.changed();
  }

  /**
   * @param {Uint8Array} bytes
   * @param {number} first
   */
  async decodeGroup(bytes, first) {
    if (this.decoder?.state !== "configured") {
      this.decoder = new VideoDecoder({
        output: (frame) => (this.taking = this.taking.then(() => this.take(frame))),
        // An error also makes the next decode() or flush() fail, which is where it is handled.
        error: () => this.fed(),
      });
      this.decoder.configure(decoderConfig(this.clip));
      const data = fromBase64(this.clip.swatch);
      this.decoder.decode(new EncodedVideoChunk({ type: "key", timestamp: 0, data }));
      await this.decoder.flush();
    }
    await this.taking;
    const end = Math.min(first + this.clip.group, this.count);
    this.owed = end - first;
    for (let coded = first; coded < end; coded++) {
      const data = bytes.subarray(this.clip.offsets[coded], this.clip.offsets[coded + 1]);
      const type = coded === first ? "key" : "delta";
      const timestamp = (this.clip.order[coded] + 1) * 1e5;
      await this.feed(this.decoder, new EncodedVideoChunk({ type, timestamp, data }));
    }
    await this.decoder.flush();
    await this.taking;
    if (this.owed !== 0) throw new Error("The decoder left a frame out.");
  }

  /**
   * Settles when the decoder has taken the chunk, and all that it has given is filed. A decoder that
   * is given a whole group at once runs ahead, and its frames wait in memory at their full size.
   * @param {VideoDecoder} decoder
   * @param {EncodedVideoChunk} chunk
   */
  async feed(decoder, chunk) {
    decoder.decode(chunk);
    // WebKit may take it at once, and then sends no event.
    if (decoder.decodeQueueSize > 0) {
      await new Promise((resolve) => (decoder.ondequeue = this.fed = () => resolve(undefined)));
    }
    await this.taking;
  }

  /** @param {VideoFrame} decoded */
  async take(decoded) {
    const frame = Math.round(decoded.timestamp / 1e5) - 1;
    const { size } = this;
    try {
      if (frame < 0 && !this.closed) {
        const painter = new Painter(this.workers.lost);
        this.weakBlue = await painter.findsWeakBlue(decoded, size);
        this.painter = this.weakBlue && (await this.workers.start()) ? this.workers : painter;
      } else if (!this.closed && this.withinReach(frame) && this.lacks(frame)) {
        if (!this.painter) return;
        this.keep(
          frame,
          await this.painter.paint({ frame: decoded, size, weakBlue: this.weakBlue }),
        );
      }
      this.owed--;
    } catch {
      // The frame is still owed, and so its group fails.
    } finally {
      decoded.close();
    }
  }

  /**
   * If the pane has changed size meanwhile, the frame stays missing and is decoded again.
   * @param {number} frame
   * @param {ImageBitmap} picture
   */
  keep(frame, picture) {
    if (this.closed || picture.width !== this.size.width) return picture.close();
    this.pictures.get(frame)?.close();
    this.pictures.set(frame, picture);
    if (frame === this.frame) this.changed();
  }

  closeDecoder() {
    if (this.decoder?.state === "configured") this.decoder.close();
    this.painter = undefined;
    this.fed();
  }

  close() {
    this.closed = true;
    this.closeDecoder();
    for (const picture of this.pictures.values()) picture.close();
    this.pictures.clear();
  }
}
