// Who paints each frame.
// Where blue needs mending, the processor does all the painting, which takes as long as decoding.
// Workers then paint, so that every core is used and the page stays free for the rater's keys.
// Other frames stay on the page's own thread: they are cheap there, and crash WebKit in a worker.
"use strict";

const MOST_WORKERS = 4;

// A worker's program. A page opened from a folder may not start one from a file, so it goes as text.
function servePainter() {
  const painter = new Painter(() => postMessage("lost"));
  onmessageerror = () => postMessage("failed");
  onmessage = async (/** @type {MessageEvent<PaintOrder>} */ { data: order }) => {
    try {
      const picture = await painter.paint(order);
      postMessage(picture, { transfer: [picture] });
    } catch {
      postMessage("failed");
    } finally {
      order.frame.close();
    }
  };
  postMessage("ready");
}

class Painters {
  /** @type {Promise<unknown>} Settles when the page's own painter is free. */
  turn = Promise.resolve();
  /** @type {Promise<boolean> | undefined} */
  started;
  /** @type {Worker[]} */
  idle = [];
  /** @type {((worker: Worker) => void)[]} Orders that wait for a worker, the oldest first. */
  waiting = [];
  /** @type {Map<Worker, (answer: ImageBitmap | string) => void>} */
  atWork = new Map();

  /** @param {() => void} lost Called when the browser has lost the pictures. */
  constructor(lost) {
    this.lost = lost;
    this.own = new Painter(lost);
  }

  /**
   * @param {VideoFrame} swatch
   * @param {Size} size
   */
  findWeakBlue(swatch, size) {
    return this.inTurn(() => this.own.findsWeakBlue(swatch, size));
  }

  /**
   * May use the frame up.
   * @param {PaintOrder} order
   */
  async paint(order) {
    if (order.weakBlue && (await this.start())) return this.paintInWorker(order);
    return this.inTurn(() => this.own.paint(order));
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} task
   */
  inTurn(task) {
    return (this.turn = this.turn.then(task, task));
  }

  /** Gives whether the workers run. A web server that hosts the pack may forbid it. */
  start() {
    return (this.started ??= new Promise((resolve) => {
      const program = new Blob([`${Painter}; (${servePainter})()`], { type: "text/javascript" });
      for (let i = 0; i < clamp(navigator.hardwareConcurrency, 2, MOST_WORKERS); i++) {
        const worker = new Worker(URL.createObjectURL(program));
        worker.onerror = () => resolve(false);
        worker.onmessageerror = () => this.hear(worker, "failed");
        worker.onmessage = ({ data }) => {
          resolve(true);
          if (data === "lost") this.lost();
          else this.hear(worker, data);
        };
      }
    }).catch(() => false));
  }

  /**
   * @param {Worker} worker
   * @param {ImageBitmap | string} answer
   */
  hear(worker, answer) {
    this.atWork.get(worker)?.(answer);
    this.atWork.delete(worker);
    const next = this.waiting.shift();
    if (next) next(worker);
    else this.idle.push(worker);
  }

  /** @param {PaintOrder} order */
  async paintInWorker(order) {
    /** @type {Worker} */
    const worker = this.idle.pop() ?? (await new Promise((resolve) => this.waiting.push(resolve)));
    const answer = await new Promise((resolve) => {
      this.atWork.set(worker, resolve);
      try {
        worker.postMessage(order, [order.frame]);
      } catch {
        this.hear(worker, "failed");
      }
    });
    if (answer instanceof ImageBitmap) return answer;
    throw new Error("The frame could not be painted.");
  }
}
