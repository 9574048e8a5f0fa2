// The formula beside the board: a switch for each variable, and the clauses with their values.

import { belongsTo, literalText } from "./circuit.js";
import { byId, make } from "./dom.js";

/** @import { CircuitData, Topic } from "./data.js" */

/**
 * @typedef {object} SidebarHandlers
 * @property {(literal: number) => void} set The reader has pressed this literal's switch.
 * @property {(topic: Topic | null) => void} point
 */

export class Sidebar {
  /**
   * @param {CircuitData} data
   * @param {SidebarHandlers} handlers
   */
  constructor({ variables, clauses }, handlers) {
    this.handlers = handlers;
    /** @type {Map<Element, Topic>} */
    this.topics = new Map();
    /** @type {Map<number, HTMLButtonElement>} The switch that makes each literal true. */
    this.switches = new Map();
    /** @type {Element[]} */
    this.marked = [];
    for (const variable of variables)
      byId("variables", HTMLElement).append(this.variable(variable));
    this.clauses = clauses.map((literals, clause) => this.clause(literals, clause));
    for (const { row } of this.clauses) byId("clauses", HTMLElement).append(row);

    const panel = byId("formula", HTMLElement);
    /** @type {(event: Event) => void} */
    const point = ({ target }) => {
      const element = target instanceof Element ? target.closest(".topic") : null;
      handlers.point((element && this.topics.get(element)) ?? null);
    };
    panel.addEventListener("pointerover", point);
    panel.addEventListener("focusin", point);
    panel.addEventListener("mouseleave", () => handlers.point(null));
    panel.hidden = false;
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
    const switches = [variable, -variable].map((literal) => {
      const value = String(literal > 0);
      const element = make("button", "", value);
      element.ariaLabel = `x${variable} ${value}`;
      element.addEventListener("click", () => this.handlers.set(literal));
      this.switches.set(literal, element);
      return element;
    });
    const row = make("div", "variable", make("b", "", literalText(variable)), ...switches);
    return this.about(row, { variable });
  }

  /**
   * @param {number[]} literals
   * @param {number} clause
   * @returns {{row: HTMLElement, value: HTMLElement, chips: HTMLElement[], literals: number[]}}
   */
  clause(literals, clause) {
    const chips = literals.map((literal) => {
      const topic = { variable: Math.abs(literal), literal, clause };
      return this.about(make("span", "literal", literalText(literal)), topic);
    });
    const body = make("span", "body", literals.length > 0 ? "" : "empty");
    chips.forEach((chip, index) => body.append(index > 0 ? " ∨ " : "", chip));
    const value = make("span", "value");
    const row = make("li", "clause", make("span", "number", String(clause + 1)), body, value);
    row.tabIndex = 0;
    return { row: this.about(row, { clause }), value, chips, literals };
  }

  /** @param {Set<number>} truths */
  showValues(truths) {
    for (const [literal, element] of this.switches)
      element.ariaPressed = String(truths.has(literal));
    for (const { row, value, chips, literals } of this.clauses) {
      const values = literals.map((it) =>
        truths.has(it) ? "true" : truths.has(-it) ? "false" : "",
      );
      values.forEach((it, index) => (chips[index].dataset.value = it));
      const whole = values.includes("true") ? "true" : values.includes("") ? "" : "false";
      row.dataset.value = whole;
      value.textContent = { true: "✓ true", false: "✗ false", "": "" }[whole];
    }
  }

  /**
   * Scrolls the list, and nothing else, until a clause is in view.
   * @param {number} clause
   */
  reveal(clause) {
    const list = byId("clauses", HTMLElement);
    const { offsetTop, offsetHeight } = this.clauses[clause].row;
    const least = offsetTop + offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), offsetTop);
  }

  /** @param {Topic | null} pointed */
  mark(pointed) {
    for (const element of this.marked) element.classList.remove("marked");
    this.marked = [];
    for (const [element, topic] of pointed ? this.topics : []) {
      if (pointed && belongsTo(topic, pointed)) this.marked.push(element);
    }
    for (const element of this.marked) element.classList.add("marked");
  }
}
