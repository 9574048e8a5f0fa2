// Play by hand: choosing stones, and saying what came of it.

import { NONE, cellName } from "./board.js";
import { byId, counted, setText } from "./dom.js";
import { blocker, hasMove, isLegal, partners } from "./rules.js";

/** @import { Game, Move } from "./game.js" */
/** @import { View } from "./view.js" */

/**
 * Sends "change" after the position has changed, and "move" after the reader has made a move.
 */
export class Table extends EventTarget {
  /**
   * @param {Game} game
   * @param {View} view
   */
  constructor(game, view) {
    super();
    this.game = game;
    this.view = view;
    /** The timer of the search for a legal move. */
    this.search = 0;
  }

  /**
   * @param {number} stone
   * @returns {string}
   */
  name(stone) {
    const { board } = this.game;
    return `${board.letter(stone)} on ${cellName(board.cell(stone))}`;
  }

  /** @param {number} stone NONE to choose nothing. */
  select(stone) {
    const found = stone === NONE ? [] : partners(this.game.board, stone);
    Object.assign(this.view.marks, { selected: stone, partners: found, refusal: null });
    const count = found.length > 0 ? counted(found.length, "partner") : "no partner";
    setText("message", stone === NONE ? "" : `${this.name(stone)} has ${count}.`);
    this.view.refresh();
  }

  /**
   * The reader has clicked a stone, or NONE for an empty place.
   * @param {number} stone
   */
  choose(stone) {
    const { board } = this.game;
    const first = this.view.marks.selected;
    if (stone === NONE || stone === first) this.select(NONE);
    else if (first === NONE || board.colors[first] !== board.colors[stone]) this.select(stone);
    else if (isLegal(board, first, stone)) this.take({ a: first, b: stone });
    else this.refuse({ a: first, b: stone });
  }

  /** @param {Move} move */
  take(move) {
    this.game.play(move);
    this.dispatchEvent(new Event("move"));
    this.changed();
    setText("message", `Took ${this.name(move.a)} and ${this.name(move.b)}.`);
  }

  /** @param {Move} move */
  refuse(move) {
    const culprit = blocker(this.game.board, move.a, move.b);
    this.select(NONE);
    this.view.marks.refusal = { move, culprit };
    setText("message", `Blocked: ${this.name(culprit)} stands in the box.`);
  }

  /** Call this after changing the game. */
  changed() {
    const { board } = this.game;
    this.select(NONE);
    setText("count", `${counted(board.remaining, "stone")} left`);
    setText("verdict", board.remaining === 0 ? "Cleared!" : "");
    byId("verdict", HTMLElement).classList.toggle("won", board.remaining === 0);
    clearTimeout(this.search);
    if (board.remaining > 0 && this.game.made === this.game.line.length) this.look(hasMove(board));
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Searches for a legal move, a few milliseconds at a time.
   * @param {Generator<void, boolean>} search
   */
  look(search) {
    const deadline = performance.now() + 6;
    let step = search.next();
    while (!step.done && performance.now() < deadline) step = search.next();
    if (!step.done) this.search = setTimeout(() => this.look(search));
    else if (!step.value) setText("verdict", "No moves left");
  }
}
