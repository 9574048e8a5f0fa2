// Play without a pointer. A cursor moves over the board, and says where it is.
//
// The keys work wherever the focus is, except in a control that has its own use for them.

import { NONE, cellName, spanning } from "./board.js";
import { clamp } from "./camera.js";

/** @import { Cell } from "./board.js" */
/** @import { Table } from "./table.js" */

/** @type {Record<string, Cell>} */
const ARROWS = {
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
  arrowup: { x: 0, y: -1 },
  arrowdown: { x: 0, y: 1 },
};

/** Where every key is the control's own. */
const TYPING = "dialog, select, textarea, input:not([type=checkbox], [type=range], [type=radio])";

/**
 * @param {Table} table
 * @param {(cell: Cell) => void} pointAt
 * @param {() => void} letGo Is called for Escape.
 */
export function watchKeyboard(table, pointAt, letGo) {
  const { view } = table;
  const { board } = table.game;
  const { marks, camera } = view;

  /** @type {(cell: Cell) => number} */
  const stoneOn = (cell) => (board.holds(board.startedOn(cell)) ? board.startedOn(cell) : NONE);

  /** @type {(cell: Cell) => void} */
  const moveTo = ({ x, y }) => {
    const cell = { x: clamp(x, 0, camera.bounds.right), y: clamp(y, 0, camera.bounds.bottom) };
    const stone = stoneOn(cell);
    const role = marks.partners.includes(stone) ? ", a partner" : "";
    table.say(stone === NONE ? `${cellName(cell)} is empty` : table.name(stone) + role);
    marks.cursor = cell;
    view.canvas.focus();
    view.reveal(spanning(cell, cell));
    pointAt(cell);
    view.refresh();
  };

  /**
   * Goes to the next partner of the chosen stone or, if there is none, to the next stone.
   * @type {(cell: Cell, direction: number) => void}
   */
  const cycle = (cell, direction) => {
    const isPast = direction > 0 && marks.cursor;
    const here = board.rows.seek(cell.y, cell.x + (isPast ? 1 : 0)) - (direction > 0 ? 1 : 0);
    const partners = new Set(marks.partners);
    for (let step = 1; step <= board.count; step++) {
      const stone = (here + direction * step + board.count) % board.count;
      const isShown = board.holds(stone) && view.stones.shows(stone);
      if (partners.size > 0 ? partners.has(stone) : isShown) return moveTo(board.cell(stone));
    }
  };

  /** @type {(event: KeyboardEvent, target: Element) => boolean} Whether the key was the page's. */
  const press = (event, target) => {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      return clickShortcut({ z: event.shiftKey ? "r" : "u", y: "r" }[key] ?? "");
    }
    const { left, top } = view.labels?.data.focus ?? camera.bounds;
    const cell = marks.cursor ?? { x: left, y: top };
    const arrow = target.matches("[type=range], [type=radio]") ? undefined : ARROWS[key];
    // The first key only shows the cursor.
    const stride = (marks.cursor ? 1 : 0) * (event.shiftKey ? 10 : 1);
    if (arrow) moveTo({ x: cell.x + arrow.x * stride, y: cell.y + arrow.y * stride });
    else if (key === "n" || key === "p") cycle(cell, key === "n" ? 1 : -1);
    else if (key === "escape") letGo();
    else if (key !== "enter" && key !== " ") return clickShortcut(key === "=" ? "+" : key);
    else if (!target.matches("canvas, body")) return false;
    else if (marks.cursor) table.choose(stoneOn(cell));
    else moveTo(cell);
    return true;
  };

  /** @type {(event: KeyboardEvent) => void} */
  const listener = (event) => {
    const { target } = event;
    if (event.altKey || !(target instanceof Element) || target.closest(TYPING)) return;
    if (press(event, target)) event.preventDefault();
  };
  document.addEventListener("keydown", listener, { signal: table.signal });
}

/**
 * @param {string} key
 * @returns {boolean} Whether a button has it as its shortcut.
 */
function clickShortcut(key) {
  const found = [...document.querySelectorAll("button")].find((it) => it.dataset.key === key);
  found?.click();
  return found !== undefined;
}
