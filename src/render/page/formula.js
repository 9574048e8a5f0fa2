// A formula: its names, and what follows from some values. A value is a literal that is true.

/** @import { FormulaData, Topic } from "./data.js" */

export class Formula {
  /** @param {FormulaData} data */
  constructor({ variables, clauses }) {
    this.clauses = clauses;
    this.names = new Map(variables.map(({ number, name }) => [number, name]));
    /** The variables that the reader sets. */
    this.variables = variables.filter(({ isExtra }) => !isExtra).map(({ number }) => number);
    /**
     * The variables that a conversion to CNF added, each with the clauses that can force it to be
     * false: those in which its negation is the highest literal. `Formula::complete` has the rule.
     * @type {Map<number, number[][]>}
     */
    this.extras = new Map(variables.filter((it) => it.isExtra).map(({ number }) => [number, []]));
    /** The other clauses. The formula is true if these are. */
    this.demands = clauses.filter((literals) => {
      const highest = literals.reduce((most, literal) => Math.max(most, Math.abs(literal)), 0);
      const defined = literals.includes(-highest) && this.extras.get(highest);
      if (defined) defined.push(literals.filter((literal) => literal !== -highest));
      return !defined;
    });
  }

  /**
   * @param {number} literal
   * @returns {string}
   */
  literalText(literal) {
    return (literal < 0 ? "¬" : "") + this.names.get(Math.abs(literal));
  }

  /**
   * @param {Topic} topic
   * @returns {string} Such as "x₁ in clause 2". It is empty if there is no topic.
   */
  topicText({ variable, literal, clause }) {
    const name = literal ?? variable;
    const pieces = [name && this.literalText(name), clause != null && `clause ${clause + 1}`];
    return pieces.filter(Boolean).join(" in ");
  }

  /**
   * @param {Set<number>} values
   * @returns {Set<number>} These, and those of the extra variables that they settle.
   */
  extended(values) {
    const all = new Set(values);
    for (const [extra, clauses] of this.extras) {
      const results = clauses.map((literals) => evaluate(literals, all));
      if (results.includes(false)) all.add(-extra);
      else if (!results.includes(undefined)) all.add(extra);
    }
    return all;
  }

  /**
   * @param {Set<number>} values
   * @returns {Set<number>} These, with false for each of the reader's variables that has none.
   */
  padded(values) {
    return new Set(this.variables.map((variable) => (values.has(variable) ? variable : -variable)));
  }

  /**
   * @param {Set<number>} values
   * @returns {boolean} Whether they make the formula true, whatever the other variables are.
   */
  isSatisfiedBy(values) {
    const all = this.extended(values);
    return this.demands.every((literals) => evaluate(literals, all));
  }

  /**
   * @param {Set<number>} values
   * @returns {number[]} Those of the reader's variables.
   */
  own(values) {
    return [...values].filter((it) => !this.extras.has(Math.abs(it)));
  }

  /**
   * @param {Set<number>} values With those of the extra variables.
   * @returns {number[]} The clauses that they make false.
   */
  falseClauses(values) {
    return [...this.clauses.keys()].filter((it) => evaluate(this.clauses[it], values) === false);
  }
}

/**
 * @param {number[]} literals A clause.
 * @param {Set<number>} values
 * @returns {boolean | undefined} Undefined while it is open.
 */
export function evaluate(literals, values) {
  if (literals.some((literal) => values.has(literal))) return true;
  return literals.every((literal) => values.has(-literal)) ? false : undefined;
}

/**
 * @param {number[][]} tries Lists of values.
 * @param {number} variables How many there are in all.
 * @returns {bigint} How many assignments agree with at least one of the lists.
 */
export function countAgreeing(tries, variables) {
  /** @type {Map<string, bigint>} */
  const known = new Map();
  /** @type {(lists: number[][]) => bigint} */
  const count = (lists) => {
    if (lists.length === 0) return 0n;
    if (lists.length === 1) return 1n << BigInt(variables - lists[0].length);
    if (lists.some((values) => values.length === 0)) return 1n << BigInt(variables);
    const key = lists.join(";");
    const value = lists[0][0];
    // Once a variable is left out of the lists, only half of what agrees has the right value.
    const total = known.get(key) ?? (count(given(lists, value)) + count(given(lists, -value))) / 2n;
    known.set(key, total);
    return total;
  };
  return count(tries);
}

/**
 * @param {number[][]} lists
 * @param {number} value
 * @returns {number[][]} The rest of each list that allows this value.
 */
function given(lists, value) {
  const agreeing = lists.filter((values) => !values.includes(-value));
  return agreeing.map((values) => values.filter((other) => other !== value));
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
