// Turns decoded frames into pictures at the size of their pane. Without a GPU that takes as long as
// decoding, so workers do it, and the page stays free for the rater's keys.
"use strict";

const MOST_PAINTERS = 4;

/**
 * @typedef {object} PaintOrder
 * @property {VideoFrame} frame
 * @property {Size} size
 * @property {boolean | undefined} weakBlue Not given for a clip's swatch, which settles it.
 */
/** @typedef {{picture: ImageBitmap, weakBlue: boolean}} Painting */

// A worker's whole program. A page opened from a folder may not start a worker from a file, so this
// is passed as text, and can use no name from outside itself.
function runPainter() {
  // Without a GPU, Chromium and Firefox convert BT.709 with a blue coefficient of 2 in place of
  // 2.112, which is up to 12 levels out. Each clip comes with a swatch: a frame of Y 60, Cb 200 and
  // Cr 110, whose true blue is 203. It goes through the clip's own decoder, and shows whether its
  // pictures need mending.
  const SWATCH_WITH_WEAK_BLUE = [19, 45, 195];
  const LOST_BLUE = 0.056;

  /** @type {OffscreenCanvas | undefined} */
  let canvas;
  let copy = new Uint8ClampedArray();

  /** @param {OffscreenCanvasRenderingContext2D} swatch */
  function hasWeakBlue(swatch) {
    const { data } = swatch.getImageData(0, 0, 1, 1);
    return SWATCH_WITH_WEAK_BLUE.every((level, channel) => Math.abs(data[channel] - level) <= 3);
  }

  /**
   * Blue moves away from the luma by the share that was lost. Whole numbers keep this quick.
   * @param {Uint8ClampedArray} rgba
   */
  function mendBlue(rgba) {
    const [red, green, blue] = [-0.2126, -0.7152, 1 - 0.0722].map((weight) =>
      Math.round(weight * LOST_BLUE * 65536),
    );
    for (let i = 0; i < rgba.length; i += 4) {
      rgba[i + 2] += (red * rgba[i] + green * rgba[i + 1] + blue * rgba[i + 2] + 32768) >> 16;
    }
  }

  /**
   * @param {OffscreenCanvasRenderingContext2D} picture
   * @param {VideoPixelFormat | null} format
   */
  function mendCanvas(picture, format) {
    const image = picture.getImageData(0, 0, picture.canvas.width, picture.canvas.height);
    mendBlue(image.data);
    picture.putImageData(image, 0, 0);
    // Firefox would keep hundreds of these until it next collects its garbage. Chromium, whose
    // frames are I420, keeps them only if it is told this.
    if (format !== "I420") Reflect.get(image.data.buffer, "transfer")?.call(image.data.buffer, 0);
  }

  /**
   * A frame that the processor decoded is drawn from a copy: Chromium without a GPU hoards 500 MiB of
   * those that it has drawn directly. A browser that cannot copy as RGBA gives another size, or throws.
   * @param {VideoFrame} frame
   */
  function isDrawnFromCopy(frame) {
    if (frame.format !== "I420") return false;
    try {
      return (
        frame.allocationSize({ format: "RGBA" }) === frame.displayWidth * frame.displayHeight * 4
      );
    } catch {
      return false;
    }
  }

  /** @param {PaintOrder} order */
  async function copyOf({ frame, size: { width: resizeWidth, height: resizeHeight }, weakBlue }) {
    const bytes = frame.displayWidth * frame.displayHeight * 4;
    if (copy.length < bytes) copy = new Uint8ClampedArray(bytes);
    await frame.copyTo(copy, { format: "RGBA" });
    const image = new ImageData(copy.subarray(0, bytes), frame.displayWidth);
    if (weakBlue) mendBlue(image.data);
    return createImageBitmap(image, { resizeWidth, resizeHeight, resizeQuality: "medium" });
  }

  /**
   * @param {PaintOrder} order
   * @returns {Promise<Painting>}
   */
  async function paint(order) {
    const { frame, size, weakBlue } = order;
    const source = isDrawnFromCopy(frame) ? await copyOf(order) : frame;
    if (canvas?.width !== size.width || canvas.height !== size.height) {
      canvas = new OffscreenCanvas(size.width, size.height);
      canvas.oncontextlost = () => {
        canvas = undefined;
        postMessage("lost");
      };
    }
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
      canvas.getContext("2d", { alpha: false })
    );
    context.imageSmoothingQuality = "medium";
    context.drawImage(source, 0, 0, size.width, size.height);
    if (weakBlue && source === frame) mendCanvas(context, frame.format);
    source.close();
    return { weakBlue: weakBlue ?? hasWeakBlue(context), picture: canvas.transferToImageBitmap() };
  }

  onmessage = async (/** @type {MessageEvent<PaintOrder>} */ { data: order }) => {
    try {
      const painting = await paint(order);
      postMessage(painting, { transfer: [painting.picture] });
    } catch {
      canvas = undefined;
      postMessage("failed");
    } finally {
      order.frame.close();
    }
  };
  onmessageerror = () => postMessage("failed");
  postMessage("ready");
}

class Painters {
  /** @type {Worker[]} */
  idle = [];
  /** @type {((worker: Worker) => void)[]} Orders that wait for a worker, the oldest first. */
  waiting = [];
  /** @type {Map<Worker, (answer: Painting | "failed") => void>} */
  atWork = new Map();

  /**
   * Gives whether this browser lets them run.
   * @param {() => void} lost Called when the browser has lost the pictures that were painted.
   * @returns {Promise<boolean>}
   */
  start(lost) {
    const program = new Blob([`(${runPainter})()`], { type: "text/javascript" });
    const count = clamp(navigator.hardwareConcurrency, 2, MOST_PAINTERS);
    return new Promise((resolve) => {
      for (let i = 0; i < count; i++) {
        const worker = new Worker(URL.createObjectURL(program));
        worker.onerror = () => resolve(false);
        worker.onmessageerror = () => this.hear(worker, "failed");
        worker.onmessage = ({ data }) => {
          resolve(true);
          if (data === "lost") lost();
          else this.hear(worker, data);
        };
      }
    });
  }

  /**
   * @param {Worker} worker
   * @param {Painting | "failed"} answer
   */
  hear(worker, answer) {
    this.atWork.get(worker)?.(answer);
    this.atWork.delete(worker);
    const next = this.waiting.shift();
    if (next) next(worker);
    else this.idle.push(worker);
  }

  /**
   * Uses the frame up.
   * @param {PaintOrder} order
   */
  async paint(order) {
    /** @type {Worker} */
    const worker = this.idle.pop() ?? (await new Promise((resolve) => this.waiting.push(resolve)));
    /** @type {Painting | "failed"} */
    const answer = await new Promise((resolve) => {
      this.atWork.set(worker, resolve);
      try {
        worker.postMessage(order, [order.frame]);
      } catch {
        this.hear(worker, "failed");
      }
    });
    if (answer === "failed") throw new Error("The frame could not be painted.");
    return answer;
  }
}
