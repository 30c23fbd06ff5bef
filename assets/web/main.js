// The wiring: which screen is up, and the one ordered queue that keys and clicks go through.
// Each waits for all before it, so fast keys are neither lost nor taken out of order.
"use strict";

const NOTICE_MS = 6000;
// A double click on one of these acts once. The window has the same rule.
const DECISIVE = ["score", "confirm", "undo", "put_off"];
const DOUBLE_CLICK = { gapMs: 350, reach: 12 };

class App {
  record = new ScoreRecord();
  session = new Session(this.record);
  library = new FileLibrary();
  painters = new Painters(() => this.onPicturesLost());
  openings = new Openings();
  speaker = new Speaker();
  /** @type {View | undefined} */
  view;
  help = /** @type {HTMLDialogElement} */ (byId("help"));
  chooser = /** @type {HTMLInputElement} */ (byId("chooser"));
  queue = Promise.resolve();
  queued = 0;
  noticeTimer = 0;
  /** @type {MouseEvent | undefined} The last click, if it was on something decisive. */
  decisiveClick;
  inSecondClick = false;

  async start() {
    await this.record.refresh();
    this.showWelcome();
    addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("click", (event) => this.onClick(event));
    for (const type of /** @type {const} */ (["pointerdown", "click", "dblclick"])) {
      addEventListener(type, (event) => this.dropSecondClick(event), { capture: true });
    }
    // A button that kept the focus after a click would take Enter and Space for itself.
    addEventListener("mousedown", (event) => this.buttonOf(event) && event.preventDefault());
    addEventListener("beforeunload", (event) => this.record.atRisk() && event.preventDefault());
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.load(event.dataTransfer?.files[0]);
    });
    this.chooser.onchange = () => this.load(this.chooser.files?.[0]);
    document.addEventListener("visibilitychange", () => this.onVisibility());
  }

  /** @param {() => unknown} task */
  run(task) {
    this.queued++;
    setAria(document.body, "busy", true);
    this.queue = this.queue
      .then(task)
      .then(undefined, (error) => this.recover(error))
      .then(() => {
        byId("storage").hidden = !this.record.storageFailed;
        setAria(document.body, "busy", --this.queued > 0);
      });
  }

  /** @param {unknown} error */
  async recover(error) {
    if (error instanceof Refusal) return this.tell(error.message);
    if (error instanceof Overtaken) return this.catchUp(true);
    reportError(error);
    this.tell("Something went wrong. Save your scores, then open the page again.");
  }

  /** @param {boolean} [refused] Whether a write was, so that this tab knows more than its record. */
  async catchUp(refused) {
    if (!(await this.record.refresh()) && !refused) return;
    this.showWelcome();
    this.tell("You went on in another tab. This tab now has those scores too.");
  }

  /** @param {Action} action */
  enqueue(action) {
    this.run(() => this.perform(action));
  }

  /** @param {Action} action */
  async perform(action) {
    this.tell("");
    if (action.command === "save") return this.save();
    if (action.command === "help") return this.help.showModal();
    await this.view?.handle(action);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    this.speaker.wake();
    const { key, value } = chordOf(event);
    const row = rowForKey(key);
    if (row?.command === "help" && this.help.open) return this.help.close();
    if (row?.command !== "save" && this.belongsToBrowser(event, key)) return;
    const field = /** @type {HTMLInputElement} */ (byId("note"));
    if (row || event.target === field) event.preventDefault();
    // A held key stops when it is let go, because repeats do not pile up.
    if (event.repeat && (!row?.repeats || this.queued > 0)) return;
    if (!row && event.key.length > 1) return;
    this.run(() => {
      const command = this.view?.commandFor?.(key) ?? row?.command;
      // Keys typed straight after N were pressed before its field was there to take them.
      if (command === "type") {
        if (key === "Backspace") field.value = [...field.value].slice(0, -1).join("");
        return event.key.length === 1 && (field.value += event.key);
      }
      return command && this.perform({ command, value, at: event.timeStamp });
    });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} key
   */
  belongsToBrowser(event, key) {
    if (this.help.open || event.isComposing) return true;
    if (event.target === byId("note")) return this.queued === 0 && !["Enter", "Esc"].includes(key);
    if (this.buttonOf(event) && ["Enter", "Space"].includes(key)) return true;
    const onPages = ["Enter", "Esc", "Backspace", "Ctrl+Z", "?", "F1"];
    return this.view instanceof PageView && this.queued === 0 && !onPages.includes(key);
  }

  /** @param {Event} event */
  buttonOf({ target }) {
    return target instanceof Element ? target.closest("button") : null;
  }

  /**
   * It would score the next clip too, or land on whatever the first click put in its place.
   * @param {MouseEvent} event
   */
  dropSecondClick(event) {
    const first = this.decisiveClick;
    if (!first) return;
    if (event.type === "pointerdown") {
      const apart = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
      const gap = event.timeStamp - first.timeStamp;
      this.inSecondClick = gap < DOUBLE_CLICK.gapMs && apart < DOUBLE_CLICK.reach;
    }
    const byKey = event.type === "click" && event.detail === 0;
    if (this.inSecondClick && !byKey) event.stopPropagation();
  }

  /** @param {MouseEvent} event */
  onClick(event) {
    this.speaker.wake();
    const { command, value, pane } = this.buttonOf(event)?.dataset ?? {};
    this.decisiveClick = DECISIVE.includes(command ?? "") ? event : undefined;
    if (this.help.open && (command || event.target === this.help)) this.help.close();
    // A browser opens its file chooser only in direct answer to a click.
    if (command === "load") return this.chooser.click();
    if (!command || command === "close" || (command === "score" && !value)) return;
    const number = (/** @type {string | undefined} */ text) => (text ? Number(text) : undefined);
    this.enqueue({ command, value: number(value), pane: number(pane), at: event.timeStamp });
  }

  onPicturesLost() {
    this.openings.clear();
    if (this.view instanceof TrialView) this.view.startAgain();
  }

  onVisibility() {
    if (this.view instanceof TrialView) {
      this.view.player.move((transport) => transport.motion === "inspecting" && transport.step(0));
    }
    this.run(() => (document.hidden ? this.view?.saveSeen?.() : this.catchUp()));
  }

  /** @param {string} sentence */
  tell(sentence) {
    setText(byId("notice"), sentence);
    clearTimeout(this.noticeTimer);
    if (sentence) this.noticeTimer = setTimeout(() => this.tell(""), NOTICE_MS);
  }

  async save() {
    await this.catchUp();
    await this.view?.saveSeen?.();
    const href = URL.createObjectURL(
      new Blob([this.record.fileText()], { type: "application/json" }),
    );
    const name = scoresFileName(this.session);
    element("a", { href, download: name }).click();
    await this.record.noteDownload();
    if (this.view instanceof PageView) await this.view.handle({ command: "saved", at: 0 });
    this.tell(`Check that ${name} is in your downloads, and send the newest to ${whereToSend()}.`);
  }

  /** @param {"this axis" | "any axis"} reach */
  async undo(reach) {
    const { trial, pane } = await this.session.undo(reach);
    const work = this.session.work[trial];
    if (this.view instanceof TrialView && this.view.work === work) this.view.focus = pane;
    else this.showTrial(pane);
    if (pack.picks) return this.tell("That pick is taken back.");
    const [letter, earlier] = [letterOf(pane), work.scoreOf(pane)];
    this.tell(
      earlier
        ? `${letter} is back to its earlier score, ${earlier}.`
        : `The score of ${letter} is taken back.`,
    );
  }

  /** @param {File | undefined} file */
  load(file) {
    if (!file) return;
    this.run(async () => {
      await this.view?.saveSeen?.();
      const fresh = await this.record.load(file).finally(() => (this.chooser.value = ""));
      this.showWelcome();
      this.tell(
        fresh ? "Your saved scores are loaded." : "This page has all those scores already.",
      );
    });
  }

  /**
   * @param {"page" | "trial"} kind
   * @param {() => View} make
   */
  show(kind, make) {
    this.view?.close?.();
    byId("page").hidden = kind !== "page";
    byId("trial").hidden = kind !== "trial";
    drawProgress(this.session);
    this.library.keepFor(this.session.near(1));
    this.view = make();
  }

  showWelcome() {
    this.session = new Session(this.record);
    if (this.session.open.length === 0) return this.showFinish();
    this.show("page", () => new PageView(welcomePage(this)));
  }

  /** Goes to the current trial, by way of its axis's card if nothing of that has been done. */
  resume() {
    const { all, open } = this.session.block();
    const scored = this.session.work[open[0]].standing.length > 0;
    if (pack.picks || scored || open.length < all.length) this.showTrial();
    else this.showCard();
  }

  showCard() {
    if (this.session.open.length === 0) return this.showFinish();
    this.show("page", () => new PageView(cardPage(this)));
  }

  /** @param {number} [focus] */
  showTrial(focus) {
    this.show("trial", () => (pack.picks ? new PickView(this) : new TrialView(this, focus)));
  }

  showFinish() {
    this.show("page", () => new PageView(finishPage(this)));
  }
}

/** Why this browser cannot show the clips, or nothing if it can. */
async function browserTrouble() {
  if (!isSecureContext) {
    return (
      "A browser will not decode clips for an address that starts with http. Use one that " +
      "starts with https, or download the pack and open it from its folder."
    );
  }
  const others = "Open this page in a recent Chrome, Edge, Firefox or Safari.";
  if (!("VideoDecoder" in window && "OffscreenCanvas" in window)) {
    return `This browser cannot step through video frame by frame. ${others}`;
  }
  const { supported } = await VideoDecoder.isConfigSupported(decoderConfig(pack.clips[0]));
  return supported ? "" : `This browser cannot decode H.264 video. ${others}`;
}

async function main() {
  // Without its data the page stays as it is written, and says to unzip the pack.
  if (!pack) return;
  byId("stranded").remove();
  const trouble = await browserTrouble();
  byId("page").hidden = false;
  if (trouble) return void new PageView(troublePage(trouble));
  byId("top").hidden = false;
  if (pack.picks) fitThePageToPicks();
  describeCommands();
  const app = new App();
  app.run(() => app.start());
}

void main();
