// Without a GPU, Chromium and Firefox convert BT.709 with a blue coefficient of 2 in place of
// 2.112, which is up to 12 levels out. Each clip comes with a frame of one known colour. That goes
// through the clip's own decoder, and shows whether its pictures need mending.
"use strict";

// Y 60, Cb 200 and Cr 110 with that coefficient. The true blue is 203.
const SWATCH_WITH_WEAK_BLUE = [19, 45, 195];
const LOST_BLUE = 0.056;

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

/** @param {OffscreenCanvasRenderingContext2D} picture */
function mendCanvas(picture) {
  const image = picture.getImageData(0, 0, picture.canvas.width, picture.canvas.height);
  mendBlue(image.data);
  picture.putImageData(image, 0, 0);
  // Firefox would keep hundreds of these until it next collects its garbage.
  Reflect.get(image.data.buffer, "transfer")?.call(image.data.buffer, 0);
}
