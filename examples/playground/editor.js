// Marks the place of a fault in a text area. A copy of the text lies behind it, to carry the mark.

import { make } from "../../src/render/page/dom.js";

/** @import { Refusal } from "./engine.js" */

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

  /** @param {Refusal | null} refusal */
  mark(refusal) {
    const { area, copy } = this;
    area.ariaInvalid = String(refusal !== null);
    copy.replaceChildren();
    if (!refusal?.line) return;
    const lines = area.value.split("\n");
    const index = Math.min(refusal.line, lines.length) - 1;
    const letters = [...lines[index]];
    const { start, end } = refusal.columns ?? { start: 1, end: Infinity };
    const before = [...lines.slice(0, index), letters.slice(0, start - 1).join("")];
    const after = [letters.slice(end - 1).join(""), ...lines.slice(index + 1), ""];
    // What is missing at the end of a line is marked by a blank.
    const mark = make("mark", "", letters.slice(start - 1, end - 1).join("") || " ");
    copy.append(before.join("\n"), mark, after.join("\n"));
    const isHidden =
      Math.abs(mark.offsetTop - area.scrollTop - area.clientHeight / 2) > area.clientHeight / 2;
    if (isHidden) area.scrollTop = mark.offsetTop - area.clientHeight / 2;
    copy.scrollTop = area.scrollTop;
  }
}
