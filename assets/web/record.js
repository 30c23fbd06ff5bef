// The rater's record: a set of entries that only grows, kept in the browser and saved as a file.
// Each entry names the one before it. Going on in two browsers therefore makes two histories with
// one start, and the saved file holds both. The page goes on from the fuller of them. The scores of
// both count, here as in `collect`: where a clip has one in each, the later stands.
"use strict";

const FILE_FORMAT = "clipjury-scores";
const FILE_VERSION = 1;
const LARGEST_FILE = 16 << 20;
// In alphabetical order, as `collect` writes them to check the sum.
const ENTRY_FIELDS = "after at box by fault frames kind n note pane trial value".split(" ");

/** Thrown in place of a write, when another tab has added to the record since this one read it. */
class Overtaken extends Error {}

/**
 * FNV-1a, so that damage to a file on its way is found.
 * @param {Entry[]} entries
 */
function checksumOf(entries) {
  const bytes = new TextEncoder().encode(JSON.stringify(entries, ENTRY_FIELDS));
  return bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 16777619), 2166136261) >>> 0;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

// IndexedDB, because a browser writes localStorage to disk some seconds late.
class EntryStore {
  /** @param {IDBDatabase} database */
  constructor(database) {
    this.database = database;
    this.range = IDBKeyRange.bound([pack.id], [pack.id, []]);
  }

  static async open() {
    const request = indexedDB.open("clipjury", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("entries");
    const store = new EntryStore(await resultOf(request));
    // A full disk shows only on a write, and the rater should know before the first score.
    await store.write(async (entries) => void entries.put(Date.now(), "last opened"));
    return store;
  }

  /** @returns {Promise<Entry[]>} */
  read() {
    return resultOf(this.database.transaction("entries").objectStore("entries").getAll(this.range));
  }

  /** @returns {Promise<number | undefined>} */
  readDownloaded() {
    const store = this.database.transaction("entries").objectStore("entries");
    return resultOf(store.get(`downloaded ${pack.id}`));
  }

  /** @param {number} count */
  writeDownloaded(count) {
    return this.write(async (store) => void store.put(count, `downloaded ${pack.id}`));
  }

  /**
   * @param {Entry[]} entries
   * @param {number} known How many entries this tab takes the store to hold.
   */
  add(entries, known) {
    return this.write(async (store) => {
      if ((await resultOf(store.count(this.range))) > known) throw new Overtaken();
      for (const entry of entries) store.put(entry, [pack.id, entry.by, entry.n]);
    });
  }

  /**
   * Settles once the change is on disk.
   * @param {(store: IDBObjectStore) => Promise<void>} change
   */
  async write(change) {
    const transaction = this.database.transaction("entries", "readwrite", { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    await Promise.all([change(transaction.objectStore("entries")), ended]);
  }
}

class ScoreRecord {
  /** @type {Map<string, Entry>} */
  entries = new Map();
  /** @type {Entry[]} The history that the page follows. */
  history = [];
  /** When the last entry of any other history was made; 0 if there is none. */
  latestElsewhere = 0;
  /** @type {EntryStore | undefined} */
  store;
  /** @type {Entry[]} Those that the browser has not stored. */
  unstored = [];
  stored = 0;
  storageFailed = false;
  /** How many entries the last download held. A browser never says whether it kept the file. */
  downloaded = 0;
  origin = "";

  /** Takes in what the browser holds, which another tab may have added to. */
  async refresh() {
    /** @type {Entry[]} */
    let found = [];
    try {
      this.store ??= await EntryStore.open();
      found = await this.store.read();
      this.stored = found.length;
      this.downloaded = Math.max(this.downloaded, (await this.store.readDownloaded()) ?? 0);
    } catch {
      this.storageFailed = true;
    }
    return this.merge(found).length > 0;
  }

  /**
   * Gives those that were new.
   * @param {Entry[]} entries
   */
  merge(entries) {
    const fresh = entries.filter((entry) => !this.entries.has(`${entry.by} ${entry.n}`));
    for (const entry of fresh) this.entries.set(`${entry.by} ${entry.n}`, entry);
    if (fresh.length === 0 && this.origin) return fresh;
    this.history = this.fullestHistory();
    const followed = new Set(this.history);
    const elsewhere = this.inOrder().filter((entry) => !followed.has(entry));
    this.latestElsewhere = elsewhere.reduce((latest, entry) => Math.max(latest, entry.at), 0);
    // The history may be another now, in which this origin's next number is taken already.
    const random = crypto.getRandomValues(new Uint8Array(8));
    this.origin = Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return fresh;
  }

  /** @param {Entry} entry */
  before(entry) {
    return this.entries.get(`${entry.after} ${entry.n - 1}`);
  }

  fullestHistory() {
    /** @type {Map<Entry | undefined, number>} */
    const scores = new Map([[undefined, 0]]);
    const scoresUpTo = (/** @type {Entry | undefined} */ entry) => scores.get(entry) ?? 0;
    /** @type {Entry | undefined} */
    let last;
    for (const entry of this.inOrder()) {
      scores.set(
        entry,
        scoresUpTo(this.before(entry)) + Number(["score", "pick"].includes(entry.kind)),
      );
      if (scoresUpTo(entry) >= scoresUpTo(last)) last = entry;
    }
    const history = [];
    for (; last; last = this.before(last)) history.push(last);
    return history.reverse();
  }

  /** The scores that no history has undone, in the order that `collect` gives them. */
  standingScores() {
    /** @typedef {{score: Entry, clock: number, below?: Undoable}} Undoable */
    /** @type {Map<Entry | undefined, {clock: number, top?: Undoable}>} */
    const after = new Map();
    /** @type {Set<Undoable>} */
    const standing = new Set();
    for (const entry of this.inOrder()) {
      let { clock, top } = after.get(this.before(entry)) ?? { clock: 0 };
      // In microseconds. It rises along a history, even if the computer's clock was set back.
      clock = Math.max(entry.at * 1000, clock + 1);
      if (entry.kind === "score") standing.add((top = { score: entry, clock, below: top }));
      if (entry.kind === "undo" && top) {
        standing.delete(top);
        top = top.below;
      }
      after.set(entry, { clock, top });
    }
    return [...standing].sort((a, b) => a.clock - b.clock).map(({ score }) => score);
  }

  inOrder() {
    return [...this.entries.values()].sort((a, b) => a.n - b.n || (a.by < b.by ? -1 : 1));
  }

  /**
   * Stores the actions before they count. Where the browser will not, they are kept for the file.
   * @param {PageAction[]} actions
   */
  async append(actions) {
    let last = this.history.at(-1);
    // A new score is the later one, even if the other computer's clock was ahead.
    const at = Math.max(Date.now(), this.latestElsewhere + 1);
    const added = actions.map((action) => {
      const place = { by: this.origin, n: (last?.n ?? 0) + 1, after: last?.by ?? "" };
      return (last = { ...action, ...place, at });
    });
    await this.keep(added);
    for (const entry of added) this.entries.set(`${entry.by} ${entry.n}`, entry);
    this.history.push(...added);
    return added;
  }

  /** @param {Entry[]} entries */
  async keep(entries) {
    const waiting = this.unstored.concat(entries);
    try {
      this.store ??= await EntryStore.open();
      await this.store.add(waiting, this.stored);
      this.stored += waiting.length;
      this.unstored = [];
    } catch (error) {
      if (error instanceof Overtaken) throw error;
      this.unstored = waiting;
    }
    this.storageFailed = this.unstored.length > 0;
  }

  async noteDownload() {
    this.downloaded = this.entries.size;
    // If it cannot be stored, the page only asks for one more save after a reload.
    await this.store?.writeDownloaded(this.downloaded).catch(() => {});
  }

  /** Whether closing the page now could lose something. */
  atRisk() {
    return this.unstored.length > 0;
  }

  fileText() {
    const entries = this.inOrder();
    const head = { format: FILE_FORMAT, version: FILE_VERSION, pack: pack.id };
    return JSON.stringify({ ...head, checksum: checksumOf(entries), entries }) + "\n";
  }

  /**
   * Gives whether the file held anything new.
   * @param {File} file
   */
  async load(file) {
    const unreadable = new Refusal(
      "That is not a file of scores saved by this page, or it is damaged. Choose the file that " +
        "Save my scores made.",
    );
    if (file.size > LARGEST_FILE) throw unreadable;
    const saved = await file
      .text()
      .then(JSON.parse)
      .catch(() => null);
    if (saved?.format !== FILE_FORMAT || !Array.isArray(saved.entries)) throw unreadable;
    if (saved.pack !== pack.id) {
      throw new Refusal(
        "Those scores are from another pack. Open that pack's page to go on there.",
      );
    }
    if (saved.checksum !== checksumOf(saved.entries)) throw unreadable;
    await this.refresh();
    const fresh = this.merge(saved.entries);
    this.unstored = this.unstored.concat(fresh);
    await this.keep([]);
    return fresh.length > 0;
  }
}
