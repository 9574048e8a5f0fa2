// Says how a game on a formula's board stands, and why.

import { NONE } from "./board.js";
import { capitalized, counted, listed } from "./dom.js";
import { isProvedLost } from "./rules.js";
import { BOX_RULE } from "./table.js";
import { Tally } from "./tally.js";

/** @import { Box } from "./board.js" */
/** @import { Term } from "./data.js" */
/** @import { Step } from "./game.js" */
/** @import { Script } from "./script.js" */
/** @import { Table } from "./table.js" */

/** @typedef {Term & {faults?: Box[], clause?: number}} Caption What to outline and to scroll to. */

const PROMISE = "That can be done exactly if the formula is satisfiable.";
const INVITATION = "Set the variables, or play by hand.";
const TAKE_BACK = " Undo takes it back.";

export class Narrator {
  /**
   * @param {Script} script
   * @param {Table} table
   */
  constructor(script, table) {
    this.script = script;
    this.labels = script.labels;
    this.table = table;
    this.game = table.game;
    this.tally = new Tally(this.labels.formula, table.journal.notes);
    const { script: phases, blunders, goal } = this.labels.data;
    const about = [goal ?? PROMISE, BOX_RULE, ...(phases.length > 0 ? [INVITATION] : [])].join(" ");
    this.goal = { name: "Clear the board", about };
    this.phases = phases.map(({ name, about }, index) => ({
      name: `${index + 1} of ${phases.length}: ${name}`,
      about,
    }));
    /** The longest things that may be said. */
    this.samples = [this.goal, ...this.phases, ...blunders.map(([term]) => lost(term))];
    /** @type {{line: readonly Step[] | null, index: number}} The line's first losing step. */
    this.blunder = { line: null, index: -1 };
  }

  /** @returns {number} The index of the first step made that the labels call a blunder, or -1. */
  firstBlunder() {
    const { line, made } = this.game;
    if (this.labels.data.blunders.length > 0 && this.blunder.line !== line) {
      this.blunder = { line, index: line.findIndex((step) => this.labels.blunder(step)) };
    }
    return this.blunder.index < made ? this.blunder.index : -1;
  }

  /** @returns {Caption} */
  caption() {
    const { game, labels, script } = this;
    const { board, line, made, values } = game;
    if (board.remaining === 0) return this.cleared();
    const isAtEnd = made === line.length;
    const isSet = values && (values.size > 0 || labels.formula.variables.length === 0);
    if (isSet || isAtEnd) this.tally.note(script.values());
    const step = line[this.firstBlunder()];
    const blunder = step && labels.blunder(step);
    if (blunder) return { ...lost(blunder), faults: [board.box(step.a, step.b)] };
    if (isAtEnd && isSet) return this.stalled("Change a value.") ?? this.waiting(values);
    const phase = made > 0 ? this.phases[script.phaseOf(line[made - 1])] : undefined;
    return (isAtEnd && made > 0 ? this.byHand() : undefined) ?? phase ?? this.goal;
  }

  /** @returns {Caption} */
  cleared() {
    const { script } = this;
    const { formula } = this.labels;
    const values = this.game.values ?? script.told();
    const set = formula.variables.filter((it) => values.has(it) || values.has(-it));
    if (set.length === 0 || !formula.isSatisfiedBy(values)) {
      return { name: "Cleared", about: "The formula is satisfiable." };
    }
    const text = listed(set.map((it) => `${formula.literalText(it)} = ${values.has(it)}`));
    const decoded = script.decoded();
    const spare = set.filter((it) => values.has(it) && decoded.has(-it));
    const names = listed(spare.map((it) => formula.literalText(it)));
    const them = spare.length > 1 ? "them" : "it";
    const sentences = [
      `The formula is satisfied by ${text}.`,
      set.length < formula.variables.length && "The other variables do not matter.",
      names && `No clause used ${names}, so decoding the moves makes ${them} false.`,
    ];
    return { name: "Cleared", about: sentences.filter(Boolean).join(" ") };
  }

  /**
   * @param {string} advice
   * @returns {Caption | undefined} Undefined unless the values make a clause false.
   */
  stalled(advice) {
    const { labels, tally } = this;
    const falses = labels.formula.falseClauses(this.script.values());
    if (falses.length === 0) return undefined;
    const faults = falses.flatMap((clause) => labels.principal({ clause })?.area ?? []);
    const list = listed(falses.map((clause) => clause + 1));
    const subject = falses.length > 1 ? `Clauses ${list} have` : `Clause ${list} has`;
    const stuck = labels.data.key === NONE ? "stones must stay" : "the key cannot leave";
    const [name, about] =
      tally.ruledOut() === tally.total
        ? [
            "Unsatisfiable",
            ". You have now ruled out every assignment, so no play clears this board.",
          ]
        : ["Stalled", `, so with these values ${stuck}. ${advice}${tally.text()}`];
    return { name, about: `${subject} no true literal${about}`, faults, clause: falses[0] };
  }

  /**
   * @param {Set<number>} values Their play has come to its end, and they make no clause false.
   * @returns {Caption}
   */
  waiting(values) {
    const { formula } = this.labels;
    if (formula.isSatisfiedBy(values)) {
      return {
        name: "Satisfied",
        about: "These values make the formula true. Now clear the board.",
      };
    }
    const unset = counted(formula.variables.length - values.size, "variable");
    return { name: "Waiting", about: `${unset} still to set.${this.tally.text()}` };
  }

  /** @returns {Caption | undefined} What there is to say at the end of a play by hand. */
  byHand() {
    const { game, script, table } = this;
    const { board, line } = game;
    const isEarly = script.isBeforeKey();
    const stalled = isEarly && this.stalled("Undo, or change a value.");
    if (stalled) return stalled;
    if (isEarly && !table.isStuck) return undefined;
    const index = script.firstStray();
    const faults = index < 0 ? [] : [board.box(line[index].a, line[index].b)];
    const cause =
      index < 0 ? "" : ` Step ${index + 1}, outlined, took a stone that the plan needs elsewhere.`;
    if (isEarly) return { name: "Lost", about: `No move is left.${cause}`, faults };
    const left = `the ${counted(board.remaining, "stone")} left`;
    // The clean-up keeps to the plan, and so may have lost a game that could be won.
    const isPastKey = !this.labels.takesKey(line[line.length - 1]);
    const advice = isPastKey ? " Another order after the key might win: step back, or Undo." : "";
    if (!table.isStuck && !isProvedLost(board)) {
      return { name: "After the key", about: `The formula is satisfied. Try to clear ${left}.` };
    }
    const about = `The formula is satisfied, but no play clears ${left}.${cause}${advice}`;
    return { name: "Lost", about, faults };
  }
}

/**
 * @param {Term} blunder
 * @returns {Term}
 */
function lost({ name, about }) {
  return { name: `Lost: ${capitalized(name)}`, about: about + TAKE_BACK };
}
