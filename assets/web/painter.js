// Turns decoded frames into pictures at the size of their pane, in their true colours.
//
// Without a GPU, Chromium and Firefox convert BT.709 with a blue coefficient of 2 in place of
// 2.112, which is up to 12 levels out. Each clip comes with a swatch: a frame of one known colour.
// That goes through the clip's own decoder, and shows whether its pictures need mending.
"use strict";

/**
 * @typedef {object} PaintOrder
 * @property {VideoFrame} frame
 * @property {Size} size
 * @property {boolean} weakBlue
 */

// One frame at a time. Workers get this class as text, so it can use no other name of the page's.
class Painter {
  /** Y 60, Cb 200 and Cr 110 with that coefficient. The true blue is 203. */
  static SWATCH_WITH_WEAK_BLUE = [19, 45, 195];

  /** @type {OffscreenCanvas | undefined} */
  canvas;
  copy = new Uint8ClampedArray();

  /** @param {() => void} lost Called when the browser has lost the pictures. */
  constructor(lost) {
    this.lost = lost;
  }

  /**
   * @param {VideoFrame} frame A clip's swatch.
   * @param {Size} size That of its other pictures, because a small canvas may be kept off the GPU.
   */
  async findsWeakBlue(frame, size) {
    const picture = await this.paint({ frame, size, weakBlue: false });
    // Not the painter's own canvas, which a browser would take off the GPU if it were read often.
    const corner = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(1, 1).getContext("2d")
    );
    corner.drawImage(picture, 0, 0);
    picture.close();
    const { data } = corner.getImageData(0, 0, 1, 1);
    return Painter.SWATCH_WITH_WEAK_BLUE.every((level, at) => Math.abs(data[at] - level) <= 3);
  }

  /** @param {PaintOrder} order */
  async paint(order) {
    return Painter.isCopied(order.frame) ? this.copyOf(order) : this.draw(order);
  }

  /** @param {PaintOrder} order */
  draw({ frame, size, weakBlue }) {
    if (!this.canvas) {
      this.canvas = new OffscreenCanvas(size.width, size.height);
      this.canvas.oncontextlost = () => {
        this.canvas = undefined;
        this.lost();
      };
    } else if (this.canvas.width !== size.width || this.canvas.height !== size.height) {
      Object.assign(this.canvas, size);
    }
    const picture = /** @type {OffscreenCanvasRenderingContext2D} */ (
      this.canvas.getContext("2d", { alpha: false })
    );
    picture.imageSmoothingQuality = "medium";
    picture.drawImage(frame, 0, 0, size.width, size.height);
    if (weakBlue) Painter.mendCanvas(picture, frame.format);
    return this.canvas.transferToImageBitmap();
  }

  /**
   * A frame that the processor decoded is copied, not drawn: Chromium without a GPU hoards 500 MiB
   * of those that it has drawn. A browser that cannot copy as RGBA gives another size, or throws.
   * @param {VideoFrame} frame
   */
  static isCopied(frame) {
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
  async copyOf({ frame, size: { width: resizeWidth, height: resizeHeight }, weakBlue }) {
    const bytes = frame.displayWidth * frame.displayHeight * 4;
    if (this.copy.length < bytes) this.copy = new Uint8ClampedArray(bytes);
    const image = new ImageData(this.copy.subarray(0, bytes), frame.displayWidth);
    await frame.copyTo(image.data, { format: "RGBA" });
    if (weakBlue) Painter.mendBlue(image.data);
    return createImageBitmap(image, { resizeWidth, resizeHeight, resizeQuality: "medium" });
  }

  /**
   * Blue moves away from the luma by the 5.6% that was lost. The weights are that share of
   * BT.709's, in 65,536ths, because whole numbers keep this quick.
   * @param {Uint8ClampedArray} rgba
   */
  static mendBlue(rgba) {
    const pixels = new Int32Array(rgba.buffer, 0, rgba.length / 4);
    for (let i = 0; i < pixels.length; i++) {
      const pixel = pixels[i];
      const weak = (pixel >> 16) & 255;
      const lost = 3405 * weak - 780 * (pixel & 255) - 2625 * ((pixel >> 8) & 255);
      let mended = weak + ((lost + 32768) >> 16);
      if (mended & ~255) mended = mended < 0 ? 0 : 255;
      pixels[i] = (pixel & 0xff00ffff) | (mended << 16);
    }
  }

  /**
   * @param {OffscreenCanvasRenderingContext2D} picture
   * @param {VideoPixelFormat | null} format
   */
  static mendCanvas(picture, format) {
    const image = picture.getImageData(0, 0, picture.canvas.width, picture.canvas.height);
    Painter.mendBlue(image.data);
    picture.putImageData(image, 0, 0);
    // Firefox would keep hundreds of these until it next collects its garbage. Chromium, whose
    // frames are I420, keeps them only if it is told this.
    if (format !== "I420") Reflect.get(image.data.buffer, "transfer")?.call(image.data.buffer, 0);
  }
}
