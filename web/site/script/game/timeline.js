// What Undo and Redo go through.

const MOST_UNDONE = 1000;

/**
 * A line of states, and a place on it. It never changes: each method makes another.
 * @template State
 */
export class Timeline {
  #states;
  #at;

  /**
   * @param {State[]} states
   * @param {number} at
   */
  constructor(states, at = states.length - 1) {
    this.#states = states;
    this.#at = at;
  }

  get present() {
    return this.#states[this.#at];
  }

  /**
   * With a new present, in place of all that could be redone.
   * @param {State} state
   */
  followedBy(state) {
    const past = this.#states.slice(0, this.#at + 1).slice(-MOST_UNDONE);
    return new Timeline([...past, state]);
  }

  /**
   * One step back or forward, or null at that end.
   * @param {-1 | 1} step
   */
  moved(step) {
    const at = this.#at + step;
    return at in this.#states ? new Timeline(this.#states, at) : null;
  }
}
