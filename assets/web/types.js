// The shapes of what `pack` writes and of what the page records. Only the type checker reads this.
// In src/exchange/web, page_data.cpp writes a Pack, and returned_file.cpp reads Entries.
// Times on a trial's clock are whole ticks, and everything is referred to by its position.

/**
 * @typedef {object} Pack
 * @property {string} id
 * @property {string} rater
 * @property {string} returnTo Empty where the organiser did not say.
 * @property {boolean} synthetic
 * @property {boolean} picks Each trial takes its best pane, in place of scores.
 * @property {number} ticksPerSecond
 * @property {number} sampleRate
 * @property {Fault[]} faults
 * @property {Axis[]} axes
 * @property {{text: string, reference: string}[]} prompts
 * @property {Clip[]} clips
 * @property {Stops[]} stops
 * @property {Trial[]} trials
 */

/** @typedef {{id: string, label: string, key: string}} Fault */

/**
 * @typedef {object} Axis
 * @property {string} name
 * @property {string} question
 * @property {string[]} anchors
 * @property {boolean} seeds All the panes of a trial take one score together.
 * @property {boolean} stepping
 * @property {boolean} needsAudio
 */

/**
 * @typedef {object} Clip
 * @property {string} pictures The file of its coded frames.
 * @property {string} sound The file of its sound, as FLAC; or empty.
 * @property {string} codec
 * @property {string} description The decoder's configuration, in base 64.
 * @property {string} swatch A coded frame of one known colour, in base 64.
 * @property {number} width
 * @property {number} height
 * @property {number} group Frames from one key frame to the next.
 * @property {number[]} offsets Coded frame N is the bytes from offsets[N] to offsets[N + 1].
 * @property {number[]} order Coded frame N gives frame order[N], which is in the same group.
 * @property {number[]} edges Frame N is on screen from edges[N] until edges[N + 1].
 */

/** @typedef {{positions: number[], starts: number[], end: number}} Stops */

/**
 * @typedef {object} Trial
 * @property {number} axis
 * @property {number} prompt
 * @property {number} round
 * @property {number} stops
 * @property {number} seconds What it typically takes.
 * @property {boolean} oneModel Its stops are one model's frames, so they must not be counted out.
 * @property {{clip: number, gain: number}[]} panes A gain of 0 is no sound.
 */

/**
 * @typedef {object} PageAction Something that the rater did.
 * @property {"score"|"undo"|"next"|"pass"|"retry"|"put_off"|"mark"|"unmark"|"seen"|"pick"} kind
 * @property {number} [trial]
 * @property {number} [pane]
 * @property {number} [value] A score, the frame of a mark, or the picked pane counted from 1.
 * @property {string} [fault]
 * @property {string} [note]
 * @property {number[]} [box] Left, top, width and height, in ten-thousandths of the picture.
 * @property {number[]} [frames]
 */

/**
 * An action in the record. `by` and `n` are its identity, and it follows the entry `after`, `n` - 1.
 * @typedef {PageAction & {by: string, n: number, after: string, at: number}} Entry
 */

/** @typedef {{frame: number, fault: string, note: string, box?: number[]}} Mark */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {Size & {x: number, y: number}} Rect */

/**
 * @typedef {object} Action A key press or a click, on its way through the ordered queue.
 * @property {string} command
 * @property {number} at When it happened, on the clock of performance.now().
 * @property {number} [value]
 * @property {number} [pane]
 * @property {number[]} [box]
 */

/**
 * @typedef {object} View A screen of the page.
 * @property {(action: Action) => Promise<void>} handle
 * @property {(key: string) => string | undefined} [commandFor] Its own keys, before the table's.
 * @property {() => Promise<void>} [saveSeen]
 * @property {() => void} [close]
 */
