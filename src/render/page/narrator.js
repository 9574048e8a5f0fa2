// Says how a game on a formula's board stands, and why.

import { NONE } from "./board.js";
import { capitalized, counted, listed } from "./dom.js";
import { coverAll } from "./formula.js";
import { BOX_RULE } from "./table.js";

/** @import { Box } from "./board.js" */
/** @import { Term } from "./data.js" */
/** @import { Step } from "./game.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Script } from "./script.js" */

/** @typedef {Term & {faults?: Box[], clause?: number}} Caption What to outline and to scroll to. */

const PROMISE = "That can be done exactly if the formula is satisfiable.";
const INVITATION = "Set the variables, or play by hand.";
const TAKE_BACK = " Undo takes it back.";

export class Narrator {
  /**
   * @param {Script} script
   * @param {Journal} journal
   */
  constructor(script, journal) {
    this.script = script;
    this.labels = script.labels;
    this.journal = journal;
    this.game = journal.game;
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
    /** @type {Map<number[], boolean>} Whether the values that were tried have failed. */
    this.tries = new Map();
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
    const step = line[this.firstBlunder()];
    const blunder = step && labels.blunder(step);
    if (blunder) return { ...lost(blunder), faults: [board.box(step.a, step.b)] };
    const isSet = values && (values.size > 0 || labels.formula.variables.length === 0);
    if (isSet && made === line.length) return this.stopped(values);
    const phase = made > 0 ? this.phases[script.phaseOf(line[made - 1])] : undefined;
    if (made === line.length && !script.isBeforeKey()) {
      return {
        name: "After the key",
        about: "The formula is satisfied. The rest is yours to clear.",
      };
    }
    return phase ?? this.goal;
  }

  /** @returns {Caption} */
  cleared() {
    const { formula } = this.labels;
    const values = this.game.values ?? this.script.told();
    const set = formula.variables.filter((it) => values.has(it) || values.has(-it));
    const text = listed(set.map((it) => `${formula.literalText(it)} = ${values.has(it)}`));
    const isShown = set.length > 0 && formula.isSatisfiedBy(values);
    const rest = set.length < formula.variables.length ? " The other variables do not matter." : "";
    const about = isShown
      ? `The formula is satisfied by ${text}.${rest}`
      : "The formula is satisfiable.";
    return { name: "Cleared", about };
  }

  /**
   * @param {Set<number>} values Their play has come to its end, and stones are left.
   * @returns {Caption}
   */
  stopped(values) {
    const { labels } = this;
    const { formula } = labels;
    const falses = formula.falseClauses(values);
    if (falses.length === 0 && formula.isSatisfiedBy(values)) {
      return {
        name: "Satisfied",
        about: "These values make the formula true. Now clear the board.",
      };
    }
    if (falses.length === 0) {
      const unset = counted(formula.variables.length - values.size, "variable");
      return { name: "Waiting", about: `${unset} still to set.` };
    }
    const faults = falses.flatMap((clause) => labels.principal({ clause })?.area ?? []);
    const list = listed(falses.map((clause) => clause + 1));
    const subject = falses.length > 1 ? `Clauses ${list} have` : `Clause ${list} has`;
    const stuck = labels.data.key === NONE ? "stones must stay" : "the key cannot leave";
    const [name, about] = this.isRefuted()
      ? [
          "Unsatisfiable",
          ". You have now ruled out every assignment, so no play clears this board.",
        ]
      : ["Stalled", `, so ${stuck}. Change a value.`];
    return { name, about: `${subject} no true literal${about}`, faults, clause: falses[0] };
  }

  /** @returns {boolean} Whether the values that have failed leave no assignment untried. */
  isRefuted() {
    /** @type {(values: number[]) => boolean} */
    const fails = (values) => this.labels.formula.falseClauses(new Set(values)).length > 0;
    for (const { action } of this.journal.entries) {
      if (action.kind === "values" && !this.tries.has(action.values)) {
        this.tries.set(action.values, fails(action.values));
      }
    }
    return fails([]) || coverAll([...this.tries.keys()].filter((values) => this.tries.get(values)));
  }
}

/**
 * @param {Term} blunder
 * @returns {Term}
 */
function lost({ name, about }) {
  return { name: `Lost: ${capitalized(name)}`, about: about + TAKE_BACK };
}
