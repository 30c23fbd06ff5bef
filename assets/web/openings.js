// The first frames of the trials before and after this one, so that they open at once. Each only
// stands in until the trial's own decoder has given that frame.
"use strict";

class Openings {
  /** @type {Map<Clip, FrameCache>} */
  caches = new Map();

  /**
   * @param {Clip[]} clips
   * @param {Size} pane The size that its panes will probably have.
   * @param {App} app
   */
  prepare(clips, pane, app) {
    this.clear();
    for (const clip of new Set(clips)) {
      const oneFrame = { ...clip, edges: clip.edges.slice(0, 2) };
      const done = () => void cache.taking.then(() => cache.closeDecoder());
      const cache = new FrameCache(oneFrame, app, 0, done);
      const fitted = fit(clip, pane);
      cache.want(0, false, fitted.width < clip.width ? fitted : fit(clip, clip));
      this.caches.set(clip, cache);
    }
  }

  /** @param {Clip} clip */
  picture(clip) {
    return this.caches.get(clip)?.pictures.get(0);
  }

  clear() {
    for (const cache of this.caches.values()) cache.close();
    this.caches.clear();
  }
}
