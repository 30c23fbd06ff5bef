// The one table of commands, which drives the keys, the buttons' hints and the help.
// The keys are the window's, from src/ui/commands.cpp.
"use strict";

/** @type {{group: string, command: string, label: string, keys: string[], repeats?: true}[]} */
// prettier-ignore
const COMMANDS = [
  { group: "Score", command: "score", label: "Score the focused clip", keys: ["1 to 5"] },
  { group: "Score", command: "confirm", label: "Next trial", keys: ["Enter"] },
  { group: "Score", command: "put_off", label: "Put this trial off", keys: ["Page Down"] },
  { group: "Score", command: "undo", label: "Undo", keys: ["Backspace", "Ctrl+Z"] },
  { group: "Score", command: "focus_next", label: "Focus the next clip", keys: ["Tab"] },
  { group: "Score", command: "focus_previous", label: "Focus the one before", keys: ["Shift+Tab"] },
  { group: "Score", command: "inspect", label: "Inspect every frame in turn", keys: ["S"] },
  { group: "Score", command: "first_unseen", label: "First unseen frame", keys: ["U"] },
  { group: "Score", command: "scroll_prompt", label: "Scroll a long prompt", keys: ["Page Up"] },
  { group: "Score", command: "save", label: "Save my scores", keys: ["Ctrl+S"] },
  { group: "Score", command: "back", label: "Stop, or finish early", keys: ["Esc"] },

  { group: "Move", command: "step_back", label: "Step back", keys: ["←", ","], repeats: true },
  { group: "Move", command: "step_forward", label: "Step forward", keys: ["→", "."], repeats: true },
  { group: "Move", command: "leap_back", label: "Ten back", keys: ["Shift+←", "<"], repeats: true },
  { group: "Move", command: "leap_on", label: "Ten forward", keys: ["Shift+→", ">"], repeats: true },
  { group: "Move", command: "first_stop", label: "Go to the start", keys: ["Home"] },
  { group: "Move", command: "last_stop", label: "Go to the end", keys: ["End"] },
  { group: "Move", command: "play", label: "Play or pause", keys: ["Space"] },
  { group: "Move", command: "shuttle_back", label: "Shuttle back", keys: ["J"] },
  { group: "Move", command: "pause", label: "Pause", keys: ["K"] },
  { group: "Move", command: "shuttle_forward", label: "Shuttle forward", keys: ["L"] },
  { group: "Move", command: "slower", label: "Slower", keys: ["["] },
  { group: "Move", command: "faster", label: "Faster", keys: ["]"] },
  { group: "Move", command: "loop_in", label: "Loop from here, or clear", keys: ["I"] },
  { group: "Move", command: "loop_out", label: "Loop to here, or clear", keys: ["O"] },

  { group: "Look", command: "solo", label: "One clip, or all", keys: ["V"] },
  { group: "Look", command: "pin", label: "Pin the first frame or the reference", keys: ["P"] },
  { group: "Look", command: "zoom_in", label: "Zoom in", keys: ["=", "+"], repeats: true },
  { group: "Look", command: "zoom_out", label: "Zoom out", keys: ["-"], repeats: true },
  { group: "Look", command: "fit", label: "Fit", keys: ["F"] },
  { group: "Look", command: "actual_size", label: "1:1", keys: ["Z"] },
  { group: "Look", command: "pan_left", label: "Pan left", keys: ["Ctrl+←"], repeats: true },
  { group: "Look", command: "pan_right", label: "Pan right", keys: ["Ctrl+→"], repeats: true },
  { group: "Look", command: "pan_up", label: "Pan up", keys: ["Ctrl+↑"], repeats: true },
  { group: "Look", command: "pan_down", label: "Pan down", keys: ["Ctrl+↓"], repeats: true },
  { group: "Look", command: "mute", label: "Mute", keys: ["M"] },
  { group: "Look", command: "help", label: "All keys", keys: ["?", "F1"] },

  { group: "Mark", command: "mark", label: "Mark this frame, or unmark it", keys: ["X"] },
  { group: "Mark", command: "note", label: "Write a note on this frame", keys: ["N"] },
  { group: "Mark", command: "box", label: "Box the view (or Shift+drag)", keys: ["B"] },
  { group: "Mark", command: "previous_mark", label: "Previous mark", keys: ["↑"] },
  { group: "Mark", command: "next_mark", label: "Next mark", keys: ["↓"] },
];

/** @type {Record<string, string>} */
const KEY_NAMES = {
  " ": "Space",
  Escape: "Esc",
  PageUp: "Page Up",
  PageDown: "Page Down",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

/**
 * A key press as the table spells it, with its score if it is one. Digits go by position, so the
 * top row scores on any layout. The keypad scores only with NumLock on, and AltGr never does.
 * @param {KeyboardEvent} event
 * @returns {{key: string, value?: number}}
 */
function chordOf(event) {
  const graph = event.getModifierState("AltGraph") || (event.ctrlKey && event.altKey);
  const control = (event.ctrlKey || event.metaKey) && !graph;
  const [, row, digit] = /^(Digit|Numpad)([1-5])$/.exec(event.code) ?? [];
  const scores = row === "Digit" || (row === "Numpad" && event.key === digit);
  if (scores && !graph && !control && !event.altKey) return { key: "1 to 5", value: Number(digit) };
  // Alt belongs to the browser, except where a layout needs it for a bracket.
  if ((event.altKey || graph) && !"[]".includes(event.key)) return { key: "" };
  // WebKitGTK has no name for Tab while Shift is down.
  if (event.code === "Tab" && !control) return { key: event.shiftKey ? "Shift+Tab" : "Tab" };
  const named = event.key.length > 1;
  // On a layout with other letters, such as Cyrillic, a letter goes by its position.
  const foreign = !named && event.key > "~" && event.code.startsWith("Key");
  const name = KEY_NAMES[event.key] ?? (named ? event.key : event.key.toUpperCase());
  const shift = named && event.shiftKey ? "Shift+" : "";
  return { key: (control ? "Ctrl+" : "") + shift + (foreign ? event.code.slice(3) : name) };
}

/** @param {string} key */
function rowForKey(key) {
  return COMMANDS.find((row) => row.keys.includes(key));
}

/** Fills in the help, and gives each button in the markup its hint and its label. */
function describeCommands() {
  const groups = [...new Set(COMMANDS.map((row) => row.group))].map((group) => {
    const rows = COMMANDS.filter((row) => row.group === group);
    const buttons = rows.map((row) => commandButton(row.command, row.label, row.keys[0]));
    return element("section", {}, element("h3", {}, group), ...buttons);
  });
  for (const button of document.querySelectorAll("button[data-command]")) {
    const row = COMMANDS.find(({ command }) => command === button.getAttribute("data-command"));
    if (!row || button.closest("#ask")) continue;
    button.setAttribute("title", `${row.label} (${row.keys[0]})`);
    if (button.classList.contains("icon")) setAria(button, "label", row.label);
  }
  byId("keys").append(...groups);
}
