// Plays the focused pane's sound, and says what is being heard. While it plays, it is the clock.
"use strict";

const FADE_SECONDS = 0.003;

/** @typedef {{buffer: AudioBuffer, gain: number}} Track */

/**
 * At the file's own rate, so that nothing is resampled. Gives nothing for damaged bytes.
 * @param {Uint8Array} bytes
 */
function decodeSound(bytes) {
  const decoder = new OfflineAudioContext(2, 1, pack.sampleRate);
  // Decoding uses up the bytes that it is given.
  return decoder.decodeAudioData(bytes.slice().buffer).catch(() => undefined);
}

/**
 * As long as the trial, so that it loops with the longest clip.
 * @param {AudioBuffer} decoded
 * @param {number} ticks
 */
function soundBuffer(decoded, ticks) {
  const { sampleRate, ticksPerSecond } = pack;
  const length = Math.ceil((ticks / ticksPerSecond) * sampleRate);
  const buffer = new AudioBuffer({ numberOfChannels: 2, length, sampleRate });
  for (const side of [0, 1]) buffer.copyToChannel(decoded.getChannelData(side), side);
  return buffer;
}

class Speaker {
  /** @type {AudioContext | undefined} */
  context;
  /** @type {AudioBufferSourceNode | undefined} */
  source;
  /** @type {{track: Track, since: number, from: number, start: number, end: number} | undefined} */
  playing;
  muted = false;

  /** A browser lets sound start only in answer to a key or a click. */
  wake() {
    if (!pack.clips.some((clip) => clip.sound)) return;
    this.context ??= new AudioContext();
    if (this.context.state !== "running") void this.context.resume();
  }

  /** @param {Track} track */
  connect(track) {
    this.stop();
    const context = this.context;
    if (context?.state !== "running" || this.muted) return undefined;
    const source = new AudioBufferSourceNode(context, { buffer: track.buffer });
    const level = new GainNode(context, { gain: track.gain });
    source.connect(level).connect(context.destination);
    source.onended = () => level.disconnect();
    this.source = source;
    // What is started in the past plays late, and would put the clock ahead of the ear.
    return { source, gain: level.gain, when: context.currentTime + context.baseLatency + 0.01 };
  }

  /**
   * Loops from the playhead until stopped.
   * @param {Track} track
   * @param {Transport} transport
   */
  play(track, transport) {
    const line = this.connect(track);
    if (!line) return;
    const { start, end } = transport.loop();
    line.source.loop = true;
    line.source.loopStart = start / pack.ticksPerSecond;
    line.source.loopEnd = end / pack.ticksPerSecond;
    line.source.playbackRate.value = transport.speed;
    line.source.start(line.when, transport.position / pack.ticksPerSecond);
    this.playing = { track, since: line.when, from: transport.position, start, end };
  }

  /**
   * The sound under one frame, faded at its ends so that the cut itself does not click.
   * @param {Track} track
   * @param {number} from
   * @param {number} to
   */
  burst(track, from, to) {
    const line = this.connect(track);
    if (!line) return;
    const seconds = Math.max((to - from) / pack.ticksPerSecond, 2 * FADE_SECONDS);
    line.gain.setValueAtTime(0, line.when);
    line.gain.linearRampToValueAtTime(track.gain, line.when + FADE_SECONDS);
    line.gain.setValueAtTime(track.gain, line.when + seconds - FADE_SECONDS);
    line.gain.linearRampToValueAtTime(0, line.when + seconds);
    line.source.start(line.when, from / pack.ticksPerSecond, seconds);
  }

  stop() {
    this.source?.stop();
    this.source = this.playing = undefined;
  }

  /** The time on the trial's clock that is reaching the ear now. */
  heard() {
    const { context, playing, source } = this;
    if (context?.state !== "running" || !playing || !source) return undefined;
    const latency = context.baseLatency + (context.outputLatency ?? 0);
    const seconds = Math.max(0, context.currentTime - latency - playing.since);
    const moved = Math.round(seconds * source.playbackRate.value * pack.ticksPerSecond);
    return playing.start + ((playing.from - playing.start + moved) % (playing.end - playing.start));
  }
}
