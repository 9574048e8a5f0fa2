// Advice at any position: a hint, whether it can still be won, the last one that could, a solution.
//
// A position counts as winnable only once its solution has been played through on the board,
// and as lost only by the solver's proof.

import { button, byId, capitalized, counted } from "../../src/render/page/dom.js";
import { readMoves, writeMoves } from "../../src/render/page/transcript.js";
import { trial } from "../../src/render/page/trial.js";
import { Refusal } from "./engine.js";
import { giveHint } from "./hint.js";

/** @import { Move } from "../../src/render/page/game.js" */
/** @import { Session } from "../../src/render/page/page.js" */
/** @import { Source } from "./address.js" */
/** @import { Engine } from "./engine.js" */

/** @typedef {{moves?: Move[], reason?: string}} Verdict With neither, the answer is unknown. */

/** How long one position may be searched. */
const SEARCH_SECONDS = 10;

export class Coach {
  /**
   * @param {Engine} engine
   * @param {Source} source
   * @param {Session} session
   */
  constructor(engine, source, { table, explorer }) {
    this.engine = engine;
    this.source = source;
    this.table = table;
    this.game = table.game;
    this.explorer = explorer;
    /** @type {Move[]} The last solution that was found. It often fits later positions too. */
    this.known = [];
    /** The values that a solution was last wanted for. */
    this.wish = "";
    /** Ends the answer under way. */
    this.asking = new AbortController();
    /** @type {Record<string, (moves: Move[]) => void>} What to do if the position can be won. */
    const advice = {
      hint: (moves) => giveHint(table, moves),
      winnable: () => table.say("Yes, this can still be won."),
      rescue: () => table.say("This can still be won, so there is no need to go back."),
      solution: (moves) =>
        table.act({ kind: "continue", text: writeMoves(table.game.board, moves) }),
    };
    const buttons = Object.entries(advice).map(([id, won]) =>
      button(id, () => this.answer(won, id === "rescue"), table.signal),
    );
    const update = () => buttons.forEach((it) => (it.disabled = table.game.board.remaining === 0));
    table.addEventListener("change", () => {
      this.stop();
      update();
    });
    table.signal.addEventListener("abort", () => this.stop());
    update();
  }

  stop() {
    this.asking.abort();
    this.engine.stop();
    byId("coach", HTMLElement).ariaBusy = "false";
  }

  /**
   * @param {(moves: Move[]) => void} won
   * @param {boolean} goesBack Whether to go back from a position that cannot be won.
   */
  async answer(won, goesBack) {
    const { table, game } = this;
    table.dispatchEvent(new Event("act"));
    this.stop();
    const { signal } = (this.asking = new AbortController());
    byId("coach", HTMLElement).ariaBusy = "true";
    table.say("Thinking…");
    byId("message", HTMLElement).scrollIntoView({ block: "nearest" });
    try {
      const { moves, reason } = await this.judge(game.made, signal);
      if (moves) won(moves);
      else if (goesBack) await this.goBack(Boolean(reason), signal);
      else if (reason) table.say(`No, this cannot be won: ${reason}.`);
      else table.say(`Unknown: the search found no answer in ${SEARCH_SECONDS} seconds.`);
    } catch (error) {
      if (error instanceof Refusal) table.say(`${capitalized(error.message)}.`);
      else if (!signal.aborted) throw error;
    }
    if (!signal.aborted) this.stop();
  }

  /**
   * Every position before a winnable one is winnable, so halving finds the last.
   * @param {boolean} isLost Whether the present position is proved lost.
   * @param {AbortSignal} signal
   */
  async goBack(isLost, signal) {
    const { table, game } = this;
    let [won, failed, isProved] = [-1, game.made, isLost];
    while (failed - won > 1) {
      const middle = (won + failed) >> 1;
      const { moves, reason } = await this.judge(middle, signal);
      if (moves) won = middle;
      else [failed, isProved] = [middle, Boolean(reason)];
    }
    if (won < 0) {
      return table.say(
        isProved
          ? "This board could not be won even at the start."
          : "Unknown: the search found no position that can be won.",
      );
    }
    const steps = counted(game.made - won, "step");
    table.act({ kind: "rewind", to: won });
    const next = isProved ? "The next step lost the game." : "What follows is unknown.";
    table.say(`Went back ${steps}, to the last position that can be won. ${next}`);
  }

  /**
   * @param {number} count After how many steps of the line.
   * @param {AbortSignal} signal
   * @returns {Promise<Verdict>}
   */
  async judge(count, signal) {
    const verdict = await this.search(count, Date.now() + SEARCH_SECONDS * 1000);
    signal.throwIfAborted();
    if (verdict.moves) this.known = this.game.moves(count).concat(verdict.moves);
    return verdict;
  }

  /**
   * Tries what costs least first: a known solution, a formula's intended play, and then the solver.
   * @param {number} count
   * @param {number} deadline
   * @returns {Promise<Verdict>}
   */
  async search(count, deadline) {
    const { game, engine, explorer, source } = this;
    const made = game.moves(count);
    /** @type {(moves: Move[]) => boolean} */
    const clears = (moves) => 2 * (made.length + moves.length) === game.board.count;
    // Values that start no moves are only a wish, which the solution follows if it can.
    const wish = explorer?.script.phases.length === 0 ? [...(game.values ?? [])] : [];
    if (String(wish) !== this.wish) {
      const { moves } = await this.intended(count, wish, deadline);
      // A wish that this position cannot meet is tried again at the next.
      this.wish = clears(moves) ? String(wish) : "unmet";
      if (clears(moves)) return { moves };
    }
    const known = trial(game, count, (attempt) => this.known.forEach(attempt));
    if (clears(known)) return { moves: known };
    /** What the formula says of a lost game is plainer than what the solver does. */
    let plainer = "";
    if (explorer) {
      const told = this.toldAfter(count);
      const { moves, isRefuted } = await this.intended(count, told, deadline);
      if (clears(moves)) return { moves };
      const fitting = told.length > 0 ? " that fit the moves so far" : "";
      if (isRefuted) plainer = `no values${fitting} make the formula true`;
    }
    const position = { source, moves: writeMoves(game.board, made) };
    const { moves, reason } = await engine.ask("solve", position, deadline);
    if (moves) return { moves: readMoves(game, count, moves) };
    return { reason: reason && (plainer || reason) };
  }

  /**
   * The construction's own play, by its script or else its witness, as far as that is legal.
   * @param {number} count
   * @param {number[]} values Its assignment has these.
   * @param {number} deadline
   * @returns {Promise<{moves: Move[], isRefuted?: true}>} Refuted if none of those satisfies.
   */
  async intended(count, values, deadline) {
    const { game, engine, explorer, source } = this;
    const asked = { source, values, scripted: Boolean(explorer?.script.phases.length) };
    const { model, witness, isRefuted } = await engine.ask("model", asked, deadline);
    const given = witness ? readMoves(game, 0, witness) : [];
    const moves = trial(game, count, (attempt) => {
      given.forEach(attempt);
      if (model) explorer?.script.run(attempt, new Set(model));
    });
    return { moves, isRefuted };
  }

  /**
   * @param {number} count
   * @returns {number[]} The values that so many steps have chosen.
   */
  toldAfter(count) {
    const { made } = this.game;
    this.game.seek(count);
    const told = this.explorer?.script.told() ?? [];
    this.game.seek(made);
    return [...told];
  }
}
