// Searching, explaining and reading may take seconds. They run in workers, so that the page never waits for one.

import { compiled } from "./calls.js";
import workerText from "./job.worker.js";

/** @import { Order } from "./job.worker.js" */

const workerAddress = URL.createObjectURL(new Blob([workerText], { type: "text/javascript" }));

/**
 * Runs one kind of task. Only the latest is answered: one that is still going is stopped.
 * @template Answer
 */
export class Job {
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

  /** @param {object} input */
  start(input) {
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
    worker.postMessage({ module: compiled, task: this.#task, input: JSON.stringify(input) });
  }

  stop() {
    this.#busy?.terminate();
    this.#busy = null;
  }
}
