// A trial's clips on one playhead. All panes are drawn in one refresh, and only once every one has
// its frame. What was drawn counts as shown at the next refresh, when it has been on screen.
"use strict";

const CACHE_BYTES = 192 << 20;
const STALL_SILENCES_SOUND_MS = 80;
const LONGEST_TICK_SECONDS = 0.1;

/** @typedef {{position: number, frames: number[], panes: number[], still: boolean}} Showing */

/**
 * @typedef {object} PlayerHost
 * @property {() => number} focus
 * @property {(pane: number) => Size} pictureSize
 * @property {(showing: Showing, pictures: (ImageBitmap | undefined)[]) => number[]} draw
 *   Gives the panes that are in view.
 * @property {(showing: Showing) => void} presented
 */

class Player {
  /** @type {Showing | undefined} What is in the canvases. */
  shown;
  /** @type {Showing | undefined} The same, until it has been on screen. */
  unpresented;
  /** @type {(() => void)[]} */
  waiting = [];
  /** @type {(Track | undefined)[]} */
  tracks = [];
  stale = true;
  request = 0;
  lastTick = 0;
  caughtUpAt = 0;
  closed = false;

  /**
   * @param {Trial} trial
   * @param {App} app
   * @param {PlayerHost} host
   */
  constructor(trial, app, host) {
    const { library, speaker, openings } = app;
    this.host = host;
    this.openings = openings;
    this.speaker = speaker;
    this.transport = new Transport(pack.stops[trial.stops]);
    this.clips = trial.panes.map((pane) => pack.clips[pane.clip]);
    const budget = CACHE_BYTES / this.clips.length;
    this.caches = this.clips.map((clip) => new FrameCache(clip, app, budget, this.redraw));
    this.loading = trial.panes.filter((pane) => pane.gain > 0).length;
    trial.panes.forEach(async ({ gain }, pane) => {
      if (gain === 0) return;
      const sound = await library.sound(this.clips[pane].sound);
      if (sound) this.tracks[pane] = { buffer: soundBuffer(sound, this.transport.stops.end), gain };
      // Without its sound a clip would be scored as silent.
      else this.caches[pane].failure = MISSING_FILE;
      this.loading--;
      this.redraw();
    });
  }

  redraw = () => {
    this.stale = true;
    if (!this.closed) setAria(byId("stage"), "busy", true);
    this.schedule();
  };

  schedule() {
    if (!this.closed) this.request ||= requestAnimationFrame((now) => this.tick(now));
  }

  /** Settles when all that has been asked for has been on screen. */
  settled() {
    return new Promise((resolve) => {
      const playing = this.shown && !this.shown.still && this.transport.motion === "playing";
      if (this.closed || playing || (!this.stale && !this.unpresented)) resolve(undefined);
      else this.waiting.push(() => resolve(undefined));
    });
  }

  /** @param {(transport: Transport) => void} change */
  move(change) {
    // A pause is on the frame that the rater can see, not on one that is still being decoded.
    if (this.shown && this.transport.motion === "playing") {
      this.transport.position = this.shown.position;
    }
    this.speaker.stop();
    change(this.transport);
    this.lastTick = 0;
    this.redraw();
  }

  /**
   * @param {number} pane
   * @param {number} frame
   */
  goToFrame(pane, frame) {
    this.move((transport) => transport.goTo(transport.stop(this.clips[pane].edges[frame])));
  }

  /** @param {number} now */
  tick(now) {
    this.request = 0;
    if (document.hidden) return;
    if (this.unpresented) {
      this.host.presented(this.unpresented);
      for (const cache of this.caches) void cache.want({ ...cache.demand, onScreen: true });
    }
    this.unpresented = undefined;
    const transport = this.transport;
    const caughtUp = this.shown?.position === transport.position;
    if (!this.stale) {
      setAria(byId("stage"), "busy", false);
      for (const resolve of this.waiting.splice(0)) resolve();
    }
    if (caughtUp && this.lastTick > 0) this.advance((now - this.lastTick) / 1000);
    this.lastTick = now;
    if (this.stale || this.shown?.position !== transport.position) this.drawIfReady(now);
    this.keepSoundInStep(now);
    if (this.unpresented || transport.motion !== "paused") this.schedule();
  }

  /** @param {number} seconds */
  advance(seconds) {
    const { motion, position } = this.transport;
    const heard = this.speaker.heard();
    if (heard === undefined) this.transport.advance(Math.min(seconds, LONGEST_TICK_SECONDS));
    else this.transport.position = heard;
    const stepped = motion === "inspecting" && position !== this.transport.position;
    this.stale ||= stepped || motion !== this.transport.motion;
  }

  /** @param {number} now */
  drawIfReady(now) {
    const { position, backwards, motion } = this.transport;
    const playing = motion === "playing";
    const frames = this.clips.map((clip) => frameAt(clip, position));
    const pictures = this.caches.map((cache, pane) => {
      // Steps back end at the first frame, so what comes next is forwards.
      const goesBack = backwards && (frames[pane] > 0 || playing);
      const size = this.host.pictureSize(pane);
      void cache.want({ frame: frames[pane], backwards: goesBack, playing, size });
      const opening =
        this.shown || frames[pane] > 0 ? undefined : this.openings.picture(cache.clip);
      return cache.failure ? undefined : (cache.pictures.get(frames[pane]) ?? opening);
    });
    const lacking = pictures.some((picture, pane) => !picture && !this.caches[pane].failure);
    if (lacking || this.loading > 0) return;
    const showing = { position, frames, panes: [0], still: !playing };
    showing.panes = this.host.draw(showing, pictures).filter((pane) => pictures[pane]);
    const focus = this.host.focus();
    const [track, frame, edges] = [this.tracks[focus], frames[focus], this.clips[focus].edges];
    if (track && showing.still && this.shown?.frames[focus] !== frame) {
      this.speaker.burst(track, edges[frame], edges[frame + 1]);
    }
    this.shown = this.unpresented = showing;
    this.stale = false;
    this.caughtUpAt = now;
  }

  /** @param {number} now */
  keepSoundInStep(now) {
    const { motion, backwards, position } = this.transport;
    const track = this.tracks[this.host.focus()];
    const caughtUp = this.shown?.position === position;
    const stalled = !caughtUp && now - this.caughtUpAt > STALL_SILENCES_SOUND_MS;
    const wanted = motion === "playing" && !backwards && !stalled && !this.speaker.muted && track;
    if (this.speaker.playing && this.speaker.playing.track !== wanted) this.speaker.stop();
    if (wanted && caughtUp && !this.speaker.playing) this.speaker.play(wanted, this.transport);
  }

  close() {
    this.closed = true;
    cancelAnimationFrame(this.request);
    this.speaker.stop();
    for (const cache of this.caches) cache.close();
    for (const resolve of this.waiting.splice(0)) resolve();
  }
}
