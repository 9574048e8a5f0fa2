// Marks places in a text area. A copy of the text lies behind it, to carry the marks.

import { make } from "../../src/render/page/dom.js";

/** @import { Remark } from "./engine.js" */

export class Editor {
  /** @param {HTMLTextAreaElement} area */
  constructor(area) {
    this.area = area;
    this.copy = make("div", "copy");
    this.copy.ariaHidden = "true";
    area.before(this.copy);
    area.addEventListener("scroll", () => (this.copy.scrollTop = area.scrollTop));
    area.addEventListener("input", () => this.copy.replaceChildren());
  }

  /** @param {Remark[]} remarks */
  mark(remarks) {
    const { area, copy } = this;
    copy.replaceChildren();
    if (!remarks.some(({ line }) => line)) return;
    const lines = area.value.split("\n");
    const rows = lines.map(() => /** @type {Remark[]} */ ([]));
    for (const remark of remarks) rows[Math.min(remark.line ?? 0, lines.length) - 1]?.push(remark);
    lines.forEach((line, index) => copy.append(...marked(line, rows[index]), "\n"));
    copy.normalize();
    // A mere warning does not take a typist's caret out of sight.
    const top = (copy.querySelector("mark")?.offsetTop ?? 0) - area.clientHeight / 2;
    const isHidden = Math.abs(top - area.scrollTop) > area.clientHeight / 2;
    if (isHidden && (area.ariaInvalid === "true" || document.activeElement !== area)) {
      area.scrollTop = top;
    }
    copy.scrollTop = area.scrollTop;
  }
}

/**
 * @param {string} line
 * @param {Remark[]} remarks Those about it. One without columns is about all of it.
 * @returns {(Node | string)[]}
 */
function marked(line, remarks) {
  const letters = [...line];
  const places = remarks.map(({ columns }) => columns ?? { start: 1, end: Infinity });
  const pieces = [];
  let done = 0;
  for (const { start, end } of places.sort((a, b) => a.start - b.start)) {
    const from = Math.max(done, start - 1);
    const text = letters.slice(from, end - 1).join("");
    // What is missing at the end of a line is marked by a blank.
    const mark = make("mark", "", text || (from < letters.length ? "" : " "));
    pieces.push(letters.slice(done, from).join(""), mark);
    done = Math.max(from, end - 1);
  }
  return [...pieces, letters.slice(done).join("")];
}
