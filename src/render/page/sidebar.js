// The formula beside the board: a switch for each variable, and the clauses with their values.

import { clamp } from "./camera.js";
import { byId, fill, make } from "./dom.js";
import { belongsTo, evaluate } from "./formula.js";

/** @import { Topic } from "./data.js" */
/** @import { Formula } from "./formula.js" */

/**
 * @typedef {object} SidebarHandlers
 * @property {(literal: number) => void} set The reader has pressed this literal's switch.
 * @property {(topic: Topic | null) => void} point
 * @property {(topic: Topic) => void} jump
 */

export class Sidebar {
  /**
   * @param {Formula} formula
   * @param {SidebarHandlers} handlers
   * @param {AbortSignal} signal
   */
  constructor(formula, handlers, signal) {
    this.formula = formula;
    this.handlers = handlers;
    /** @type {Map<Element, Topic>} */
    this.topics = new Map();
    /** @type {Map<number, HTMLButtonElement>} The switch that makes each literal true. */
    this.switches = new Map();
    /** @type {Element[]} */
    this.marked = [];
    /** @type {string | null} The values on show. */
    this.shown = null;
    fill(
      "variables",
      formula.variables.map((variable) => this.variable(variable)),
    );
    const longest = formula.variables.reduce(
      (most, it) => Math.max(most, formula.literalText(it).length),
      2,
    );
    byId("variables", HTMLElement).style.setProperty("--name", `${longest}ch`);
    this.clauses = formula.clauses.map((literals, clause) => this.clause(literals, clause));
    fill(
      "clauses",
      this.clauses.map(({ row }) => row),
    );

    const panel = byId("formula", HTMLElement);
    /** @type {(event: Event) => void} */
    const point = ({ target }) => {
      const element = target instanceof Element ? target.closest(".topic") : null;
      handlers.point((element && this.topics.get(element)) ?? null);
    };
    panel.addEventListener("pointerover", point, { signal });
    panel.addEventListener("focusin", point, { signal });
    panel.addEventListener("mouseleave", () => handlers.point(null), { signal });
  }

  /**
   * @template {HTMLElement} T
   * @param {T} element
   * @param {Topic} topic
   * @returns {T}
   */
  about(element, topic) {
    element.classList.add("topic");
    this.topics.set(element, topic);
    return element;
  }

  /**
   * @param {number} variable
   * @returns {HTMLElement}
   */
  variable(variable) {
    const name = this.formula.literalText(variable);
    const switches = [variable, -variable].map((literal) => {
      const value = String(literal > 0);
      const element = make("button", "", value);
      // A screen reader would skip a subscript.
      element.ariaLabel = `${name.normalize("NFKC")} ${value}`;
      element.addEventListener("click", () => this.handlers.set(literal));
      this.switches.set(literal, element);
      return element;
    });
    const label = Object.assign(make("b", "", name), { title: name });
    label.addEventListener("click", () => this.handlers.jump({ variable }));
    return this.about(make("div", "variable", label, ...switches), { variable });
  }

  /**
   * @param {number[]} literals
   * @param {number} clause
   * @returns {{row: HTMLElement, value: HTMLElement, chips: HTMLElement[]}}
   */
  clause(literals, clause) {
    const chips = literals.map((literal) => {
      const topic = { variable: Math.abs(literal), literal, clause };
      return this.about(make("span", "literal", this.formula.literalText(literal)), topic);
    });
    const body = make("span", "body", literals.length > 0 ? "" : "empty");
    chips.forEach((chip, index) => body.append(index > 0 ? " ∨ " : "", chip));
    const value = make("span", "value");
    const row = make("li", "clause", make("span", "number", String(clause + 1)), body, value);
    row.tabIndex = 0;
    row.addEventListener("click", () => this.handlers.jump({ clause }));
    row.addEventListener("keydown", ({ key }) => key === "Enter" && row.click());
    return { row: this.about(row, { clause }), value, chips };
  }

  /** @param {Set<number>} values */
  showValues(values) {
    const shown = [...values].join();
    if (shown === this.shown) return;
    this.shown = shown;
    for (const [literal, element] of this.switches)
      element.ariaPressed = String(values.has(literal));
    this.clauses.forEach(({ row, value, chips }, clause) => {
      const literals = this.formula.clauses[clause];
      literals.forEach(
        (it, index) => (chips[index].dataset.value = `${evaluate([it], values) ?? ""}`),
      );
      const whole = evaluate(literals, values);
      row.dataset.value = `${whole ?? ""}`;
      value.textContent = whole === undefined ? "" : whole ? "✓ true" : "✗ false";
    });
  }

  /**
   * Scrolls the list, and nothing else, until a clause is in view.
   * @param {number} clause
   */
  reveal(clause) {
    const list = byId("clauses", HTMLElement);
    const { offsetTop, offsetHeight } = this.clauses[clause].row;
    list.scrollTop = clamp(list.scrollTop, offsetTop + offsetHeight - list.clientHeight, offsetTop);
  }

  /** @param {Topic[]} pointed */
  mark(pointed) {
    for (const element of this.marked) element.classList.remove("marked");
    this.marked = [];
    for (const [element, topic] of pointed.length > 0 ? this.topics : []) {
      if (pointed.some((it) => belongsTo(topic, it))) this.marked.push(element);
    }
    for (const element of this.marked) element.classList.add("marked");
  }
}
