// Marks: asking what is wrong with a frame, its note and its box, and going from one to the next.
"use strict";

class Marking {
  /** @type {{pane: number, mark: Mark, asks: "fault" | "note"} | undefined} */
  pending;

  /** @param {TrialView} view */
  constructor(view) {
    this.view = view;
    this.field = /** @type {HTMLInputElement} */ (byId("note"));
    const buttons = pack.faults.map(({ id, label, key }) =>
      commandButton(`fault ${id}`, label, key.toUpperCase()),
    );
    byId("faults").replaceChildren(...buttons);
    this.show();
  }

  /**
   * As in the window, a key that is no answer goes on to do what it usually does.
   * @param {string} key
   */
  commandFor(key) {
    if (!this.pending || key === "Ctrl+S") return undefined;
    if (this.pending.asks === "note") return ["Esc", "Enter"].includes(key) ? undefined : "type";
    const fault = pack.faults.find((each) => each.key.toUpperCase() === key);
    return fault && `fault ${fault.id}`;
  }

  /** @param {Action} action */
  async begin({ command, box }) {
    const { player, work, focus: pane, stage } = this.view;
    if (!player.shown || player.caches[pane].failure) return;
    if (player.transport.motion !== "paused") player.goToFrame(pane, player.shown.frames[pane]);
    await player.settled();
    const frame = player.shown.frames[pane];
    const existing = work.marks[pane].get(frame);
    if (existing && command === "mark") {
      if (work.restsOn(pane, existing)) {
        throw new Refusal("The score of 4 needs this mark. Undo the score first.");
      }
      return this.view.add({ kind: "unmark", pane, value: frame });
    }
    const mark = { frame, fault: "", note: "", ...existing };
    if (command === "box") mark.box = box ?? stage.boxOf(pane);
    if (command !== "note") await this.store(pane, mark);
    if (command === "note") this.pending = { pane, mark, asks: "note" };
    else if (!mark.fault) this.pending = { pane, mark, asks: "fault" };
    this.show();
  }

  /**
   * Gives whether the action was an answer. Any other takes the question away.
   * @param {Action} action
   */
  async answer({ command }) {
    if (!this.pending) return false;
    const { pane, mark, asks } = this.pending;
    const [verb, fault] = command.split(" ");
    this.pending = undefined;
    this.show();
    // Encoding mends half of a character, which no file could hold.
    const note = new TextDecoder().decode(new TextEncoder().encode(this.field.value.trim()));
    if (asks === "fault" && fault) await this.store(pane, { ...mark, fault });
    if (asks === "note" && verb !== "back") await this.store(pane, { ...mark, note });
    const noted = asks === "note" && verb === "confirm";
    if (noted && !mark.fault) {
      this.pending = { pane, mark: { ...mark, note }, asks: "fault" };
      this.show();
    }
    return noted || ["fault", "back"].includes(verb);
  }

  /**
   * @param {number} pane
   * @param {Mark} mark
   */
  store(pane, { frame, ...details }) {
    return this.view.add({ kind: "mark", pane, value: frame, ...details });
  }

  show() {
    const asks = this.pending?.asks;
    byId("ask").hidden = !asks;
    byId("faults").hidden = asks !== "fault";
    byId("noting").hidden = asks !== "note";
    if (!this.pending) return this.field.blur();
    const letter = letterOf(this.pending.pane);
    setText(byId("asking"), asks === "note" ? `Note on ${letter}` : `What is wrong in ${letter}?`);
    this.field.value = this.pending.mark.note;
    if (asks === "note") this.field.focus();
  }

  /** @param {1 | -1} way */
  jump(way) {
    const { player, work, focus } = this.view;
    const { transport, clips } = player;
    /** @type {(pane: number, stop: number) => number} */
    const rank = (pane, stop) => way * (stop * clips.length + pane);
    const places = work.marks.flatMap((marks, pane) =>
      [...marks.keys()].map((frame) => {
        return { pane, frame, rank: rank(pane, transport.stop(clips[pane].edges[frame])) };
      }),
    );
    if (places.length === 0) throw new Refusal("There are no marks yet. X marks a frame.");
    places.sort((a, b) => a.rank - b.rank);
    const on = places.find(
      ({ pane, frame }) => pane === focus && frame === player.shown?.frames[pane],
    );
    const here = on?.rank ?? rank(focus, transport.stop());
    const { pane, frame } = places.find((place) => place.rank > here) ?? places[0];
    this.view.focus = pane;
    player.goToFrame(pane, frame);
  }
}
