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

/** @param {OffscreenCanvasRenderingContext2D} picture */
function mendBlue(picture) {
  const image = picture.getImageData(0, 0, picture.canvas.width, picture.canvas.height);
  const { data } = image;
  for (let i = 0; i < data.length; i += 4) {
    const luma = 0.2126 * data[i] + 0.7152 * data[i + 1] + 0.0722 * data[i + 2];
    data[i + 2] += LOST_BLUE * (data[i + 2] - luma);
  }
  picture.putImageData(image, 0, 0);
}
