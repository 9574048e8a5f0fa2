// The one history of a game. Each action is an entry, be it a move, a value or a restart, and Undo
// brings back all that it replaced. The player only moves along the line, and makes no entry.

/** @import { Action, Actions } from "./actions.js" */
/** @import { Game, State, Step } from "./game.js" */

/**
 * @typedef {object} Entry
 * @property {Action} action
 * @property {number} at How many steps had been made before it.
 * @property {Difference} other The state before it or, once it is undone, the state after it.
 */

/** @typedef {Omit<State, "line"> & {shared: number, rest: Step[]}} Difference */
/** @typedef {{entries: Omit<Entry, "other">[], done: number, made: number}} Stored */

export class Journal {
  /**
   * @param {Game} game
   * @param {Actions} actions
   * @param {string} name The game's name in the tab's storage.
   */
  constructor(game, actions, name) {
    this.game = game;
    this.actions = actions;
    this.name = name;
    /** @type {Entry[]} */
    this.entries = [];
    /** How many entries are not undone. */
    this.done = 0;
    game.load(actions.opening);
  }

  /**
   * @param {Action} action
   * @returns {boolean} Whether the rest of the line should follow.
   */
  act(action) {
    const at = this.game.made;
    const outcome = this.actions.outcome(action);
    this.entries.splice(this.done++, Infinity, { action, at, other: this.exchange(outcome) });
    return outcome.playsOn ?? false;
  }

  undo() {
    if (this.done > 0) this.flip(this.entries[--this.done]);
  }

  redo() {
    if (this.done < this.entries.length) this.flip(this.entries[this.done++]);
  }

  /** @param {Entry} entry */
  flip(entry) {
    const { shared, rest, made, values } = entry.other;
    entry.other = this.exchange({
      line: this.game.line.slice(0, shared).concat(rest),
      made,
      values,
    });
  }

  /**
   * @param {State} state
   * @returns {Difference} The state that it replaces.
   */
  exchange(state) {
    const { line, made, values } = this.game;
    const shared = this.game.load(state);
    return { shared, rest: line.slice(shared), made, values };
  }

  /** Keeps the game for as long as the tab lives, where the browser allows it and has room. */
  store() {
    const entries = this.entries.map(({ action, at }) => ({ action, at }));
    /** @type {Stored} */
    const stored = { entries, done: this.done, made: this.game.made };
    try {
      sessionStorage.removeItem(this.name);
      const isFresh = entries.length === 0 && stored.made === this.actions.opening.made;
      if (!isFresh) sessionStorage.setItem(this.name, JSON.stringify(stored));
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
    }
  }

  /** Replays the stored game, if there is one. */
  restore() {
    /** @type {Stored | null} */
    let stored = null;
    try {
      stored = JSON.parse(sessionStorage.getItem(this.name) ?? "null");
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
    }
    if (!stored) return;
    for (const { action, at } of stored.entries) {
      this.game.seek(at);
      if (this.act(action)) this.game.seek(Infinity);
    }
    while (this.done > stored.done) this.undo();
    this.game.seek(stored.made);
  }
}
