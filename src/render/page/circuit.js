// What a formula's board means. All of it comes as data: nothing here knows a construction.

import { NONE, overlap, spanning } from "./board.js";
import { movesOf } from "./data.js";
import { pairKey } from "./game.js";
import { isLegal } from "./rules.js";

/** @import { Board, Box, Cell } from "./board.js" */
/** @import { CircuitData, Part, Topic } from "./data.js" */
/** @import { Game, Move } from "./game.js" */

/**
 * A literal as it is printed.
 * @param {number} literal
 * @returns {string}
 */
export function literalText(literal) {
  const lowered = [...String(Math.abs(literal))].map((digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);
  return `${literal < 0 ? "¬" : ""}x${lowered.join("")}`;
}

/**
 * Whether a part or wire on `topic` belongs to what the reader points at. An occurrence takes in
 * the parts of its literal that lead to it.
 * @param {Topic} topic
 * @param {Topic} pointed
 * @returns {boolean}
 */
export function belongsTo(topic, { variable, literal, clause }) {
  if (literal) {
    return topic.literal === literal && (topic.clause ?? clause) === (clause ?? topic.clause);
  }
  return variable ? topic.variable === variable : clause != null && topic.clause === clause;
}

export class Circuit {
  /**
   * @param {CircuitData} data
   * @param {Board} board
   */
  constructor(data, board) {
    this.data = data;
    this.board = board;
    this.steps = data.phases.map(({ steps }, phase) => movesOf(steps, phase));
    /** The stones of the parts, and their twins. All others are barriers. */
    this.movers = data.parts
      .flatMap(({ stones }) => stones.flatMap((stone) => [stone, this.twin(stone)]))
      .filter((stone) => stone !== NONE);
    /** The phase in which the key leaves. */
    this.keyPhase = this.steps.findIndex((moves) => moves.some((move) => this.takesKey(move)));
  }

  /**
   * @param {Move} move
   * @returns {boolean}
   */
  takesKey({ a, b }) {
    return a === this.data.key || b === this.data.key;
  }

  /**
   * @param {Cell} cell
   * @returns {Cell} The point opposite it, across the key.
   */
  opposite({ x, y }) {
    const center = this.board.cell(this.data.key);
    return { x: 2 * center.x - x, y: 2 * center.y - y };
  }

  /**
   * @param {number} stone
   * @returns {number} Its mirror image, or NONE.
   */
  twin(stone) {
    if (!this.data.hasMirror || stone === this.data.key) return NONE;
    return this.board.startedOn(this.opposite(this.board.cell(stone)));
  }

  /**
   * @param {Cell} cell
   * @returns {Part | undefined} The innermost part there, or at its mirror image.
   */
  partAt(cell) {
    /** @type {(at: Cell) => Part | undefined} */
    const find = (at) => this.data.parts.findLast(({ area }) => overlap(area, spanning(at, at)));
    return find(cell) ?? (this.data.hasMirror ? find(this.opposite(cell)) : undefined);
  }

  /**
   * @param {(part: Part) => boolean} chosen
   * @returns {Box} The smallest box around the chosen parts, or else the key's cell.
   */
  boxOf(chosen) {
    const key = this.board.cell(this.data.key);
    const areas = this.data.parts.filter(chosen).map(({ area }) => area);
    return areas.reduce(
      (box, area) => ({
        left: Math.min(box.left, area.left),
        top: Math.min(box.top, area.top),
        right: Math.max(box.right, area.right),
        bottom: Math.max(box.bottom, area.bottom),
      }),
      areas[0] ?? spanning(key, key),
    );
  }

  /**
   * Goes through the script, and makes each move that is wanted and legal at that moment. It stops
   * if the key does not leave in its phase.
   * @param {Game} game
   * @param {number} first The first phase.
   * @param {(literal: number) => boolean} isTrue
   */
  run(game, first, isTrue) {
    game.line.length = game.made;
    for (let phase = first; phase < this.steps.length; phase++) {
      if (phase > this.keyPhase && this.board.holds(this.data.key)) break;
      const { when } = this.data.phases[phase];
      this.steps[phase].forEach((move, index) => {
        const wanted = when[index] === 0 || isTrue(when[index]);
        if (wanted && isLegal(this.board, move.a, move.b)) game.play(move);
      });
    }
  }

  /**
   * Replaces the game's line with the play that belongs to some true literals. The moves that the
   * old and the new opening share stay made, so that only the difference has to be watched.
   * @param {Game} game
   * @param {Set<number>} truths
   */
  plan(game, truths) {
    /** @type {(move: Move) => boolean} */
    const isEarly = (move) => (move.phase ?? 0) <= this.keyPhase && !this.takesKey(move);
    const old = game.line.slice(0, game.made).filter(isEarly);
    const before = new Set(this.board.holds(this.data.key) ? old.map(pairKey) : []);
    game.load([]);
    this.run(game, 0, (literal) => truths.has(literal));
    const planned = game.line;
    game.load([]);
    // Taking stones off never blocks a move, so the rest stays legal after those that go first.
    const rest = planned.filter((move) => {
      const stays = before.has(pairKey(move)) && isLegal(this.board, move.a, move.b);
      if (stays) game.play(move);
      return !stays;
    });
    game.line = game.line.concat(rest);
  }
}
