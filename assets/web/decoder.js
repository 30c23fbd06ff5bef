// Decodes one clip, a frame at a time, from any of its key frames on.
//  1. The frames from one key frame to the next are a group. The decoder is flushed at a group's
//     end, or when it leaves one, and must by then have given as many frames as it took.
//  2. Each coded frame carries its number in its timestamp, and is known by that alone.
//     The swatch of painter.js is frame -1.
"use strict";

/**
 * @param {Clip} clip
 * @returns {VideoDecoderConfig}
 */
function decoderConfig(clip) {
  return {
    codec: clip.codec,
    description: fromBase64(clip.description),
    codedWidth: clip.width,
    codedHeight: clip.height,
    optimizeForLatency: true,
  };
}

class ClipDecoder {
  /** The next to go in, in the order of decoding. It brings out no frame of a higher number. */
  coded = 0;
  /** The next frame to come out. */
  due = 0;
  /** The end of the group. */
  end = 0;
  /** Frames that have gone in, and have not been taken. */
  owed = 0;
  /** Settles when all that has come out is taken. */
  taking = Promise.resolve();
  /** Ends the wait in decodeNext(). */
  fed = () => {};

  /**
   * @param {Clip} clip
   * @param {Uint8Array} bytes
   * @param {(frame: number, decoded: VideoFrame) => Promise<void>} receive
   */
  constructor(clip, bytes, receive) {
    this.clip = clip;
    this.bytes = bytes;
    this.receive = receive;
    this.codec = new VideoDecoder({
      output: (decoded) => (this.taking = this.taking.then(() => this.take(decoded))),
      error: () => this.fed(),
    });
    this.codec.configure(decoderConfig(clip));
    this.send("key", -1, fromBase64(clip.swatch));
  }

  /** A browser may take an idle decoder away. */
  works() {
    return this.codec.state === "configured";
  }

  /**
   * Whether the frame will come out if decoding goes on in this group.
   * @param {number} frame
   */
  comesTo(frame) {
    return this.works() && this.coded < this.end && frame >= this.due && frame < this.end;
  }

  /**
   * Goes to the start of the frame's group.
   * @param {number} frame
   */
  async seek(frame) {
    if (this.owed > 0) await this.flush();
    const { group, edges } = this.clip;
    this.coded = this.due = frame - (frame % group);
    this.end = Math.min(this.coded + group, edges.length - 1);
  }

  /**
   * Settles when the decoder has taken one more frame in, and all that has come out is taken. A
   * decoder that is given a whole group at once runs ahead, and its frames wait at their full size.
   */
  async decodeNext() {
    const { offsets, order, group } = this.clip;
    const data = this.bytes.subarray(offsets[this.coded], offsets[this.coded + 1]);
    this.send(this.coded % group === 0 ? "key" : "delta", order[this.coded], data);
    this.coded++;
    // WebKit may take it at once, and then sends no event.
    if (this.codec.decodeQueueSize > 0) {
      await new Promise((resolve) => (this.codec.ondequeue = this.fed = () => resolve(undefined)));
    }
    await (this.coded < this.end ? this.taking : this.flush());
    if (!this.works()) throw new Error("The decoder has failed.");
  }

  /**
   * @param {EncodedVideoChunkType} type
   * @param {number} frame
   * @param {Uint8Array} data
   */
  send(type, frame, data) {
    this.owed++;
    this.codec.decode(new EncodedVideoChunk({ type, timestamp: (frame + 1) * 1e5, data }));
  }

  async flush() {
    await this.codec.flush();
    await this.taking;
    if (this.owed !== 0) throw new Error("The decoder left a frame out.");
  }

  /** @param {VideoFrame} decoded */
  async take(decoded) {
    const frame = Math.round(decoded.timestamp / 1e5) - 1;
    try {
      if (this.works()) await this.receive(frame, decoded);
      this.owed--;
    } catch {
      // The frame is still owed, and so the next flush fails.
    } finally {
      decoded.close();
      this.due = frame + 1;
    }
  }

  close() {
    if (this.works()) this.codec.close();
    this.fed();
  }
}
