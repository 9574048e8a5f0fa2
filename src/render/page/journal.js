// The one history of a game. Each action is an entry, be it a move, a value or a restart, and Undo
// brings back all that it replaced. The player only moves along the line, and makes no entry.

/** @import { Action, Actions } from "./actions.js" */
/** @import { Game, State, Step } from "./game.js" */

/**
 * @typedef {object} Entry
 * @property {Action} action
 * @property {number} at How many steps had been made before it.
 * @property {number} end And how many after it, once all that it started has been played.
 * @property {Difference} other The state before it or, once it is undone, the state after it.
 */

/** @typedef {{shared: number, rest: Step[], values: State["values"]}} Difference */

/**
 * @typedef {object} Notes What outlives a reload, and is never undone.
 * @property {boolean} hasPlayer Whether the player has been needed.
 * @property {number[][]} failed The lists of values that were tried, and made a clause false.
 */

/**
 * @typedef {object} Stored
 * @property {{action: Action, at: number}[]} entries
 * @property {number} done
 * @property {number} made
 * @property {Notes} notes
 */

/** The actions that only take stones off. */
const TAKING = ["move", "continue", "uncover"];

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
    /** @type {Notes} */
    this.notes = { hasPlayer: false, failed: [] };
    game.load(actions.opening);
  }

  /**
   * @param {Action} action
   * @returns {boolean} Whether the rest of the line should follow.
   */
  act(action) {
    const at = this.game.made;
    const outcome = this.actions.outcome(action);
    const end = outcome.playsOn ? outcome.line.length : outcome.made;
    this.entries.splice(this.done++, Infinity, { action, at, end, other: this.exchange(outcome) });
    return outcome.playsOn ?? false;
  }

  /**
   * Takes back the last action. Moves that the player has already gone back over are undone along
   * with it, so that undoing a move never takes a stone off.
   * @returns {Action} The earliest one that was undone.
   */
  undo() {
    const { game, entries } = this;
    const { made } = game;
    /** @type {(index: number) => boolean} */
    const takes = (index) => TAKING.includes(entries[index]?.action.kind);
    do this.back();
    while (game.made >= made && takes(this.done) && takes(this.done - 1));
    if (takes(this.done)) game.seek(Math.min(game.made, made));
    return entries[this.done].action;
  }

  redo() {
    const entry = this.entries[this.done++];
    this.flip(entry, entry.end);
  }

  /** Goes back by one entry. */
  back() {
    const entry = this.entries[--this.done];
    this.flip(entry, entry.at);
  }

  /**
   * @param {Entry} entry
   * @param {number} made
   */
  flip(entry, made) {
    const { shared, rest, values } = entry.other;
    const line = this.game.line.slice(0, shared).concat(rest);
    entry.other = this.exchange({ line, made, values });
  }

  /**
   * @param {State} state
   * @returns {Difference} The state that it replaces.
   */
  exchange(state) {
    const { line, values } = this.game;
    const shared = this.game.load(state);
    return { shared, rest: line.slice(shared), values };
  }

  /** Keeps the game for as long as the tab lives, where the browser allows it and has room. */
  store() {
    const entries = this.entries.map(({ action, at }) => ({ action, at }));
    /** @type {Stored} */
    const stored = { entries, done: this.done, made: this.game.made, notes: this.notes };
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
    while (this.done > stored.done) this.back();
    this.game.seek(stored.made);
    Object.assign(this.notes, stored.notes);
  }
}
