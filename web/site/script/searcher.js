// Searches, which may take seconds, run in workers, so that the page never waits for one.

import { compiled } from "./checker.js";
import workerText from "./search.worker.js";

/** @import { Sheet } from "./checker.js" */
/** @import { Order } from "./search.worker.js" */

const workerAddress = URL.createObjectURL(new Blob([workerText], { type: "text/javascript" }));

/**
 * Runs one kind of search. Only the latest is answered: one that is still going is stopped.
 * @template Answer
 */
export class Searcher {
  /** @type {Worker | null} */
  #idle = null;
  /** @type {Worker | null} */
  #busy = null;
  #task;
  #answered;

  /**
   * @param {Order["task"]} task
   * @param {(answer: Answer | null) => void} answered Gets null if the worker fails.
   */
  constructor(task, answered) {
    this.#task = task;
    this.#answered = answered;
  }

  /** @param {Sheet} sheet */
  start(sheet) {
    this.stop();
    const worker = this.#idle ?? new Worker(workerAddress);
    [this.#idle, this.#busy] = [null, worker];
    worker.onmessage = ({ data }) => {
      if (this.#busy !== worker) return;
      [this.#idle, this.#busy] = [worker, null];
      this.#answered(JSON.parse(data));
    };
    worker.onerror = () => {
      if (this.#busy !== worker) return;
      this.stop();
      this.#answered(null);
    };
    worker.postMessage({ module: compiled, task: this.#task, sheet: JSON.stringify(sheet) });
  }

  stop() {
    this.#busy?.terminate();
    this.#busy = null;
  }
}
