// The clips' files. A page opened from a folder may not fetch its neighbours, so each is a script.
// Its bytes are a comment in a function. A browser would keep a string twice, as a value and in the
// script's text, long after the trial.
"use strict";

const MISSING_FILE =
  "This clip's file is missing or damaged. Save your scores first. Then unzip the whole pack " +
  "again, or ask for it once more, and load the saved file there.";

/** @param {string} text */
function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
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
    /** @type {(name: string, holder: () => void) => void} */
    const receive = (name, holder) =>
      void this.arrived.set(name, fromBase64(`${holder}`.split('"')[1]));
    Reflect.set(window, "clipjuryFile", receive);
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
