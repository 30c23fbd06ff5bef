// The lettered panes: where they go, one zoom for them all, and what the pointer does on them.
// Lengths are in the screen's own pixels, so that a picture is never scaled twice.
"use strict";

const PANE_GAP = 8;
const MOST_ZOOM = 64;
const ZOOM_NOTCH = 1.25;
const BOX_UNITS = 10000;
const ACCENT = "#f0b048";

/**
 * The largest size of that shape within the box.
 * @param {Size} shape
 * @param {Size} box
 */
function fit(shape, box, zoom = 1) {
  const scale = zoom * Math.min(box.width / shape.width, box.height / shape.height);
  const side = (/** @type {number} */ length) => Math.max(1, Math.round(length * scale));
  return { width: side(shape.width), height: side(shape.height) };
}

/**
 * Equal panes, in whichever grid makes the pictures largest.
 * @param {Size[]} shapes
 * @param {number} count
 * @param {Size} room
 * @param {number} header
 */
function bestGrid(shapes, count, room, header) {
  const gap = PANE_GAP * devicePixelRatio;
  let best = { covered: 0, columns: 1, width: 1, height: 1 };
  for (let columns = 1; columns <= count; columns++) {
    const width = Math.floor((room.width + gap) / columns - gap);
    const height = Math.floor((room.height + gap) / Math.ceil(count / columns) - gap - header);
    const sizes = shapes.map((shape) => fit(shape, { width, height }));
    const covered = sizes.reduce((sum, size) => sum + size.width * size.height, 0);
    if (covered <= best.covered) continue;
    const most = (/** @type {keyof Size} */ side) => Math.max(...sizes.map((size) => size[side]));
    best = { covered, columns, width: most("width"), height: most("height") };
  }
  return best;
}

/** One pane's elements. */
class PaneView {
  /**
   * @param {string} name
   * @param {number} [pane] None for the pinned picture.
   * @param {number} [count] Of the trial's panes.
   */
  constructor(name, pane, count = 0) {
    this.canvas = element("canvas", { role: "img", "aria-label": `Picture ${name}` });
    this.caption = element("span", { class: "caption" });
    this.failure = element("p", { class: "failure" });
    this.buttons = (pane === undefined ? [] : [1, 2, 3, 4, 5]).map((value) => {
      const data = { "data-command": "score", "data-value": `${value}`, "data-pane": `${pane}` };
      return element("button", { ...data, "aria-label": `Give ${name} a ${value}` }, `${value}`);
    });
    // The other clips' letters show when this one is alone, to flip between them.
    const letters = Array.from({ length: count }, (_, each) => {
      const data = { "data-command": "focus", "data-pane": `${each}` };
      const style = each === pane ? "letter own" : "letter";
      return element("button", { ...data, class: style }, letterOf(each));
    });
    const title = element("b", {}, ...(count > 0 ? letters : [name]));
    this.header = element("header", {}, title, ...this.buttons, this.caption);
    this.frame = element("div", { class: "picture" }, this.canvas, this.failure);
    const label = { class: "pane", role: "group", "aria-label": `Clip ${name}` };
    this.root = element("div", label, this.header, this.frame);
    if (pane !== undefined) this.root.dataset.index = `${pane}`;
  }
}

class Stage {
  zoom = { scale: 1, x: 0.5, y: 0.5 };
  size = { width: 1, height: 1 };
  arrangement = "";
  /** @type {Map<number, {x: number, y: number}>} The pointers that are down. */
  pointers = new Map();
  /** @type {{pane: number, from: number[], box: number[]} | undefined} */
  drawing;

  /**
   * @param {Clip[]} clips
   * @param {string} reference
   * @param {App} app
   * @param {() => void} changed
   */
  constructor(clips, reference, app, changed) {
    this.clips = clips;
    this.changed = changed;
    this.panes = clips.map((_, pane) => new PaneView(letterOf(pane), pane, clips.length));
    this.pinned = new PaneView("Pinned");
    this.reference = element("img", { alt: "The reference image" });
    if (reference) this.reference.src = reference;
    this.pinned.frame.append(this.reference);
    this.root = byId("stage");
    this.root.replaceChildren(this.pinned.root, ...this.panes.map((pane) => pane.root));
    this.observer = new ResizeObserver(changed);
    this.observer.observe(this.root);
    this.panes.forEach((view, pane) => this.listen(view.frame, pane, app));
  }

  /**
   * @param {PaneView[]} views Those to show, in reading order.
   */
  arrange(views) {
    const ratio = devicePixelRatio;
    const room = { width: this.root.clientWidth * ratio, height: this.root.clientHeight * ratio };
    const all = [this.pinned, ...this.panes];
    const arrangement = [
      room.width,
      room.height,
      ...all.map((view) => views.includes(view)),
    ].join();
    if (arrangement === this.arrangement) return;
    this.arrangement = arrangement;
    for (const view of all) view.root.hidden = !views.includes(view);
    const header = Math.round(views[0].header.offsetHeight * ratio);
    const { columns, width, height } = bestGrid(this.clips, views.length, room, header);
    this.size = { width, height };
    const gap = PANE_GAP * ratio;
    const rows = Math.ceil(views.length / columns);
    views.forEach(({ root, frame }, index) => {
      const row = Math.floor(index / columns);
      const across = Math.min(columns, views.length - row * columns);
      const left = (room.width + gap) / 2 + ((index % columns) - across / 2) * (width + gap);
      const top = (room.height + gap) / 2 + (row - rows / 2) * (height + header + gap);
      root.style.left = `${Math.round(left) / ratio}px`;
      root.style.top = `${Math.round(top) / ratio}px`;
      root.style.width = `${width / ratio}px`;
      frame.style.height = `${height / ratio}px`;
    });
  }

  /**
   * The whole picture, which may reach beyond its pane. If it does, it leaves no gap at an edge.
   * @param {number} pane
   */
  place(pane) {
    const { width, height } = fit(this.clips[pane], this.size, this.zoom.scale);
    /** @type {(centre: number, picture: number, room: number) => number} */
    const edge = (centre, picture, room) =>
      Math.round(
        picture <= room
          ? (room - picture) / 2
          : clamp(room / 2 - centre * picture, room - picture, 0),
      );
    const x = edge(this.zoom.x, width, this.size.width);
    return { x, y: edge(this.zoom.y, height, this.size.height), width, height };
  }

  /**
   * The size at which to hold frames. Zoom asks for the true pixels.
   * @param {number} pane
   */
  pictureSize(pane) {
    const [clip, placed] = [this.clips[pane], this.place(pane)];
    const { width, height } = this.zoom.scale > 1 || placed.width > clip.width ? clip : placed;
    return { width, height };
  }

  /**
   * @param {PaneView} view
   * @param {number} pane
   * @param {ImageBitmap | undefined} picture
   * @param {number[] | undefined} marked
   */
  paint({ canvas }, pane, picture, marked) {
    const resized = canvas.width !== this.size.width || canvas.height !== this.size.height;
    if (resized) Object.assign(canvas, this.size);
    const context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { alpha: false })
    );
    const { x, y, width, height } = this.place(pane);
    if (!picture || width < canvas.width || height < canvas.height) {
      context.fillStyle = "#0a0a0a";
      context.fillRect(0, 0, canvas.width, canvas.height);
    }
    if (!picture) return;
    context.imageSmoothingEnabled = width < 3 * picture.width;
    context.drawImage(picture, x, y, width, height);
    const box = this.drawing?.pane === pane ? this.drawing.box : marked;
    if (!box) return;
    const [left, top, across, down] = box.map((units) => units / BOX_UNITS);
    context.strokeStyle = ACCENT;
    context.lineWidth = 2 * devicePixelRatio;
    context.strokeRect(x + left * width, y + top * height, across * width, down * height);
  }

  /**
   * Keeps the picture's point under (x, y) where it is.
   * @param {number} pane
   * @param {number} factor
   */
  zoomBy(pane, factor, x = this.size.width / 2, y = this.size.height / 2) {
    const before = this.place(pane);
    this.zoom.scale = clamp(this.zoom.scale * factor, Math.min(1, this.zoom.scale), MOST_ZOOM);
    const after = this.place(pane);
    const dx = x - after.x - ((x - before.x) / before.width) * after.width;
    this.pan(pane, dx, y - after.y - ((y - before.y) / before.height) * after.height);
  }

  /**
   * @param {number} pane
   * @param {number} dx
   * @param {number} dy
   */
  pan(pane, dx, dy) {
    const { x, y, width, height } = this.place(pane);
    this.zoom.x = (this.size.width / 2 - x - dx) / width;
    this.zoom.y = (this.size.height / 2 - y - dy) / height;
    this.changed();
  }

  /** How far one clip grows would give away its size, so 1:1 goes by the largest. */
  actualSize() {
    const largest = this.clips.reduce((a, b) => (b.width * b.height > a.width * a.height ? b : a));
    this.zoom.scale = largest.width / fit(largest, this.size).width;
  }

  /**
   * The part of the picture between two points of its pane.
   * @param {number} pane
   */
  boxOf(pane, from = [0, 0], to = [this.size.width, this.size.height]) {
    const { x, y, width, height } = this.place(pane);
    const units = (/** @type {number} */ share) => Math.round(clamp(share, 0, 1) * BOX_UNITS);
    const [left, right] = [from[0], to[0]].map((at) => units((at - x) / width));
    const [top, bottom] = [from[1], to[1]].map((at) => units((at - y) / height));
    const corner = [Math.min(left, right), Math.min(top, bottom)];
    return [...corner, Math.abs(right - left), Math.abs(bottom - top)];
  }

  /**
   * A press focuses, a drag pans, Shift and a drag draw a box, and the wheel or two fingers zoom.
   * @param {HTMLElement} frame
   * @param {number} pane
   * @param {App} app
   */
  listen(frame, pane, app) {
    const point = (/** @type {MouseEvent} */ event) => {
      const { left, top } = frame.getBoundingClientRect();
      const ratio = devicePixelRatio;
      return { x: (event.clientX - left) * ratio, y: (event.clientY - top) * ratio };
    };
    frame.onwheel = (event) => {
      event.preventDefault();
      const { x, y } = point(event);
      this.zoomBy(pane, ZOOM_NOTCH ** clamp(-event.deltaY / 50, -1, 1), x, y);
    };
    frame.ondblclick = (event) => app.enqueue({ command: "solo", at: event.timeStamp });
    frame.onpointerdown = (event) => {
      const { x, y } = point(event);
      frame.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, { x, y });
      if (event.shiftKey) this.drawing = { pane, from: [x, y], box: [0, 0, 0, 0] };
      app.enqueue({ command: "focus", pane, at: event.timeStamp });
    };
    frame.onpointermove = (event) => {
      const [before, now] = [this.pointers.get(event.pointerId), point(event)];
      if (!before) return;
      const other = [...this.pointers.values()].find((pointer) => pointer !== before);
      this.pointers.set(event.pointerId, now);
      if (this.drawing) {
        this.drawing.box = this.boxOf(pane, this.drawing.from, [now.x, now.y]);
        this.changed();
      } else if (other) {
        const [was, is] = [before, now].map(({ x, y }) => Math.hypot(x - other.x, y - other.y));
        if (was > 0) this.zoomBy(pane, is / was, other.x, other.y);
      } else {
        this.pan(pane, now.x - before.x, now.y - before.y);
      }
    };
    frame.onpointerup = frame.onpointercancel = (event) => {
      const box = this.drawing?.box;
      this.pointers.delete(event.pointerId);
      this.drawing = undefined;
      if (box?.[2] && box[3]) app.enqueue({ command: "box", box, at: event.timeStamp });
    };
  }

  close() {
    this.observer.disconnect();
    // A canvas keeps its memory until it is collected, which may be many trials later.
    for (const { canvas } of [this.pinned, ...this.panes]) canvas.width = canvas.height = 0;
    this.root.replaceChildren();
  }
}
