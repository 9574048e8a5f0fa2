// The intended play of a formula's board: from values to moves, and from moves back to values.

import { NONE } from "./board.js";
import { movesOf } from "./data.js";
import { isSame } from "./game.js";
import { trial } from "./trial.js";

/** @import { Game, Move, State } from "./game.js" */
/** @import { Labels } from "./labels.js" */
/** @import { Attempt } from "./trial.js" */

export class Script {
  /**
   * @param {Labels} labels
   * @param {Game} game
   */
  constructor(labels, game) {
    this.labels = labels;
    this.game = game;
    const { script, key } = labels.data;
    this.phases = script.map(({ steps }, phase) => movesOf(steps, phase));
    const found = this.phases.findIndex((moves) => moves.some((move) => labels.takesKey(move)));
    /** The phase in which the key leaves, or else the last. */
    this.keyPhase = key === NONE || found < 0 ? script.length - 1 : found;
    /** The moves up to there that depend on a value. Only those of the parts' own half count. */
    this.telling = this.phases.slice(0, this.keyPhase + 1).flatMap((moves, phase) =>
      moves.flatMap((move, index) => {
        const value = script[phase].when[index];
        const image = value !== 0 && index > 0 && labels.image(move);
        return value === 0 || (image && isSame(image, moves[index - 1])) ? [] : { move, value };
      }),
    );
  }

  /**
   * Goes through the script, and makes each move that is wanted and legal at that moment. It stops
   * if the key does not leave in its phase.
   * @param {Attempt} attempt
   * @param {Set<number>} values
   */
  run(attempt, values) {
    const { script, key } = this.labels.data;
    for (const [phase, moves] of this.phases.entries()) {
      if (phase > this.keyPhase && this.game.board.holds(key)) return;
      const { when } = script[phase];
      moves.forEach(
        (move, index) => (when[index] === 0 || values.has(when[index])) && attempt(move),
      );
    }
  }

  /**
   * The play that belongs to some values. The moves that it shares with the opening on the board
   * stay made, so that only the difference has to be watched.
   * @param {Set<number>} values
   * @returns {State}
   */
  plan(values) {
    const { game, labels } = this;
    const { formula } = labels;
    const all = formula.extended(formula.isSatisfiedBy(values) ? formula.padded(values) : values);
    const planned = trial(game, 0, (attempt) => this.run(attempt, all));
    const isOpening = values.size > 0 && this.isBeforeKey();
    const shared = isOpening ? planned.filter((move) => game.hasMade(move)) : [];
    // Taking stones off never blocks a move, so the rest stays legal after those that go first.
    const kept = new Set(trial(game, 0, (attempt) => shared.forEach(attempt)));
    const made = labels.steps([...kept]);
    const rest = labels.steps(planned.filter((move) => !kept.has(move)));
    return { line: made.concat(rest), made: made.length, values };
  }

  /**
   * What follows a play by hand that has taken the key: the mirror half catches up, and the script
   * does whatever is left.
   * @param {State} taken
   * @returns {Move[]}
   */
  cleanUp(taken) {
    const { game, labels } = this;
    const { line, made, values } = game;
    game.load(taken);
    const images = game.moves().flatMap((move) => labels.image(move) ?? []);
    const told = this.told();
    const moves = trial(game, game.made, (attempt) => {
      images.forEach(attempt);
      this.run(attempt, told);
    });
    game.load({ line, made, values });
    return moves;
  }

  /** @returns {boolean} Whether the key is still there or, without one, any stone. */
  isBeforeKey() {
    const [{ board }, { key }] = [this.game, this.labels.data];
    return key === NONE ? board.remaining > 0 : board.holds(key);
  }

  /**
   * @returns {Set<number>} The values that the moves up to the key's have chosen. Once the key has
   * left, the other variables are false.
   */
  told() {
    const { game, labels } = this;
    const isOpen = this.isBeforeKey();
    const last = isOpen ? Infinity : (game.turns[labels.data.key] ?? Infinity);
    const values = new Set();
    for (const { move, value } of this.telling) {
      if (!game.hasMade(move) || game.turns[move.a] > last) continue;
      values.delete(-value);
      values.add(value);
    }
    if (isOpen || this.telling.length === 0) return values;
    for (const variable of labels.formula.names.keys()) {
      if (!values.has(variable)) values.add(-variable);
    }
    return values;
  }

  /**
   * @param {Move} move The last one made.
   * @returns {number} The phase that it belongs to, or -1.
   */
  phaseOf(move) {
    const isEarly = this.isBeforeKey() || this.labels.takesKey(move);
    /** @type {(moves: Move[], phase: number) => boolean} */
    const has = (moves, phase) =>
      phase <= this.keyPhase === isEarly && moves.some((other) => isSame(move, other));
    return move.phase ?? this.phases.findIndex(has);
  }
}
