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
  async prepare(clips, pane, app) {
    this.clear();
    const { caches } = this;
    // One at a time, because each decoder takes as much memory as a dozen pictures.
    for (const clip of new Set(clips)) {
      if (caches !== this.caches) return;
      const cache = new FrameCache({ ...clip, edges: clip.edges.slice(0, 2) }, app, 0, () => {});
      const fitted = fit(clip, pane);
      caches.set(clip, cache);
      await cache.want({ frame: 0, size: fitted.width < clip.width ? fitted : fit(clip, clip) });
      cache.decoder?.close();
    }
  }

  /** @param {Clip} clip */
  picture(clip) {
    return this.caches.get(clip)?.pictures.get(0);
  }

  clear() {
    for (const cache of this.caches.values()) cache.close();
    this.caches = new Map();
  }
}
