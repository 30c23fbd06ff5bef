// The strip under the stage: seconds, the loop, what has been seen, marks, sound and the playhead.
// It shows time and never frames, because a rate or a count of frames would name a model.
"use strict";

class Timeline {
  /** @type {{track?: Track, width: number, peaks: number[]}} */
  waveform = { width: 0, peaks: [] };

  /**
   * @param {Player} player
   * @param {TrialWork} work
   * @param {App} app
   */
  constructor(player, work, app) {
    this.player = player;
    this.work = work;
    this.end = player.transport.stops.end;
    this.canvas = /** @type {HTMLCanvasElement} */ (byId("timeline"));
    const scrub = (/** @type {PointerEvent} */ event) => {
      const time = (event.offsetX / this.canvas.clientWidth) * this.end;
      app.enqueue({ command: "scrub", value: player.transport.stop(time), at: event.timeStamp });
    };
    this.canvas.onpointerdown = (event) => {
      this.canvas.setPointerCapture(event.pointerId);
      scrub(event);
    };
    this.canvas.onpointermove = (event) => {
      if (this.canvas.hasPointerCapture(event.pointerId)) scrub(event);
    };
  }

  /**
   * Where the stops are one model's frames, places go by tenths of a second, as the clock does.
   * @param {number} time
   */
  blurred(time) {
    const tenth = pack.ticksPerSecond / 10;
    return this.work.trial.oneModel ? Math.floor(time / tenth) * tenth : time;
  }

  /**
   * The stops at which the pane's frame has been seen, or is about to be.
   * @param {number} pane
   * @param {Showing} showing
   */
  coverage(pane, { still, frames }) {
    return this.player.transport.stops.positions.map((position) => {
      const frame = frameAt(this.player.clips[pane], position);
      return this.work.seen[pane].has(frame) || (still && frame === frames[pane]);
    });
  }

  /**
   * @param {Track | undefined} track
   * @param {number} width
   */
  peaks(track, width) {
    if (this.waveform.track !== track || this.waveform.width !== width) {
      const peaks = new Array(track ? width : 0).fill(0);
      track?.buffer.getChannelData(0).forEach((sample, index, { length }) => {
        const column = Math.floor((index / length) * width);
        peaks[column] = Math.max(peaks[column], Math.abs(sample) * track.gain);
      });
      this.waveform = { track, width, peaks };
    }
    return this.waveform.peaks;
  }

  /**
   * @param {number} focus
   * @param {Showing} showing
   */
  draw(focus, showing) {
    const { canvas, end } = this;
    const { transport, clips, tracks } = this.player;
    const { clientWidth: width, clientHeight: height } = canvas;
    const size = { width: Math.round(width * devicePixelRatio), height: height * devicePixelRatio };
    if (canvas.width !== size.width) Object.assign(canvas, size);
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width, height);
    const xOf = (/** @type {number} */ time) =>
      time >= end ? width : Math.round((this.blurred(time) / end) * width);
    /** @type {(ink: string, from: number, to: number, top: number, depth: number) => void} */
    const bar = (ink, from, to, top, depth) => {
      context.fillStyle = ink;
      context.fillRect(from, top, to - from, depth);
    };

    const [top, depth] = [16, height - 16];
    const loop = transport.loop();
    bar("#0a0a0a", 0, width, top, depth);
    bar("#2a2a2a", xOf(loop.start), xOf(loop.end), top, depth);
    this.peaks(tracks[focus], width).forEach((peak, x) => {
      const reach = Math.max(0.5, (Math.sqrt(peak) * (depth - 6)) / 2);
      bar("#777777", x, x + 1, top + depth / 2 - reach, 2 * reach);
    });
    if (this.work.axis.stepping) {
      const { starts } = transport.stops;
      this.coverage(focus, showing).forEach((seen, stop) => {
        if (seen) bar(ACCENT, xOf(starts[stop]), xOf(starts[stop + 1] ?? end), height - 4, 4);
      });
    }

    const seconds = end / pack.ticksPerSecond;
    const pitch = [1, 2, 5, 10, 30, 60].find((each) => (each / seconds) * width > 48) ?? 600;
    context.font = "11px Inter, system-ui, sans-serif";
    for (let second = 0; second < seconds; second += pitch) {
      const x = Math.round((second / seconds) * width);
      bar("#a0a0a0", x, x + 1, 4, top - 4);
      if (x + 28 < width) context.fillText(`${second}s`, x + 5, 12);
    }
    this.work.marks.forEach((marks, pane) => {
      context.fillStyle = pane === focus ? ACCENT : "#a0a0a0";
      for (const frame of marks.keys()) {
        context.fill(new Path2D(`M${xOf(clips[pane].edges[frame])} ${top + 9}l-6-9h12z`));
      }
    });

    const now = showing.still ? transport.stops.starts[transport.stop()] : showing.position;
    const x = clamp(xOf(now), 1, width - 1);
    bar("#ffffff", x - 1, x + 1, top - 4, depth + 4);
    const clock = (Math.floor((10 * now) / pack.ticksPerSecond) / 10).toFixed(1);
    setText(byId("clock"), `${clock} s`);
    if (showing.still) setAria(canvas, "valuenow", `${Math.round((100 * x) / width)}`);
    if (showing.still) setAria(canvas, "valuetext", `${clock} seconds`);
  }
}
