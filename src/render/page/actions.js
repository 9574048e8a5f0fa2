// Everything that the reader can do to a game, and what comes of it.
//
// An action is plain data, and its outcome depends on the game alone. So a list of actions is all
// that has to be stored to bring a game back, with its whole history.

import { movesOf } from "./data.js";
import { isSame } from "./game.js";
import { readMoves } from "./transcript.js";
import { trial } from "./trial.js";

/** @import { Data } from "./data.js" */
/** @import { Game, Move, State, Step } from "./game.js" */
/** @import { Script } from "./script.js" */

/**
 * @typedef {{kind: "move", a: number, b: number, isMirrored: boolean}
 *   | {kind: "values", values: number[]}
 *   | {kind: "open", text: string}
 *   | {kind: "continue", text: string}
 *   | {kind: "uncover"}
 *   | {kind: "rewind", to: number}
 *   | {kind: "restart"}} Action
 * "open" and "continue" have a moves file, which starts from the full board or from the position.
 * "uncover" takes off what is left of a covered board's filler.
 */

/** @typedef {State & {playsOn?: boolean}} Outcome Whether the rest of the line should follow. */

export class Actions {
  /**
   * @param {Game} game
   * @param {Script | null} script
   * @param {Data} data
   */
  constructor(game, script, data) {
    this.game = game;
    this.script = script;
    const given = movesOf(data.moves);
    const made = this.steps(given.slice(0, data.made));
    const values = new Set(data.formula?.model);
    /** @type {State} The game as the page opens. */
    this.opening =
      script && given.length === 0
        ? script.plan(values)
        : {
            line: made.concat(this.steps(given.slice(data.made))),
            made: made.length,
            values: values.size > 0 ? values : null,
          };
  }

  /**
   * @param {Action} action
   * @returns {Outcome}
   * @throws {SyntaxError} For a moves file that does not fit.
   */
  outcome(action) {
    const { game, script } = this;
    switch (action.kind) {
      case "move":
        return this.afterMove({ a: action.a, b: action.b }, action.isMirrored);
      case "values": {
        const values = new Set(action.values);
        if (!script?.phases.length) return { line: game.line, made: game.made, values };
        return { ...script.plan(values), playsOn: values.size > 0 };
      }
      case "open":
        return this.byHand(0, this.steps(readMoves(game, 0, action.text)));
      case "continue": {
        const steps = this.steps(readMoves(game, game.made, action.text));
        return { ...this.byHand(game.made, steps), made: game.made, playsOn: true };
      }
      case "uncover":
        return { ...(script?.uncovered() ?? this.opening), playsOn: true };
      case "rewind":
        return { line: game.line, made: action.to, values: game.values };
      case "restart":
        return { ...this.opening, made: 0 };
    }
  }

  /**
   * The rest of the line is kept if this was its next move. The key's move starts the clean-up.
   * @param {Move} move
   * @param {boolean} isMirrored
   * @returns {Outcome}
   */
  afterMove(move, isMirrored) {
    const { game, script } = this;
    const { line, made, values } = game;
    const moves = trial(game, made, (attempt) => {
      const image = attempt(move) && isMirrored && script?.labels.image(move);
      if (image) attempt(image);
    });
    const [step] = this.steps(moves);
    const next = line.at(made);
    const isNext = next && isSame(move, next) && Boolean(next.image) === Boolean(step.image);
    const playsOn = script?.labels.takesKey(move) ?? false;
    if (isNext && (!playsOn || made + 1 < line.length))
      return { line, made: made + 1, values, playsOn };
    const taken = this.byHand(made, [step]);
    if (!script || !playsOn) return taken;
    return { ...taken, line: taken.line.concat(this.steps(script.cleanUp(taken))), playsOn };
  }

  /**
   * @param {number} kept How many steps of the line stay.
   * @param {Step[]} steps
   * @returns {State}
   */
  byHand(kept, steps) {
    const line = this.game.line.slice(0, kept).concat(steps);
    // Moves choose the values only where there is a script to say how.
    return {
      line,
      made: line.length,
      values: this.script?.phases.length ? null : this.game.values,
    };
  }

  /**
   * @param {Move[]} moves
   * @returns {Step[]}
   */
  steps(moves) {
    return this.script?.labels.steps(moves) ?? moves;
  }
}
