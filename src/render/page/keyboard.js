// Play without a pointer. A cursor moves over the board, and says where it is.

import { NONE, cellName } from "./board.js";
import { setText } from "./dom.js";

/** @import { Cell } from "./board.js" */
/** @import { Table } from "./table.js" */

/** @type {Record<string, Cell>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The button that each key presses, wherever the focus is. @type {Record<string, string>} */
const SHORTCUTS = {
  u: "undo",
  r: "redo",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  f: "fit",
  ",": "back",
  ".": "forward",
};

/**
 * @param {Table} table
 * @param {(cell: Cell) => void} pointAt
 */
export function watchKeyboard(table, pointAt) {
  const { view } = table;
  const { board } = table.game;
  const { marks, camera } = view;

  /** @type {(cell: Cell) => number} */
  const stoneOn = (cell) => (board.holds(board.startedOn(cell)) ? board.startedOn(cell) : NONE);

  /** @type {(cell: Cell) => void} */
  const moveTo = ({ x, y }) => {
    const { right, bottom } = camera.bounds;
    const cell = { x: Math.max(0, Math.min(x, right)), y: Math.max(0, Math.min(y, bottom)) };
    const stone = stoneOn(cell);
    const role = marks.partners.includes(stone) ? ", a partner" : "";
    setText("message", stone === NONE ? `${cellName(cell)} is empty` : table.name(stone) + role);
    marks.cursor = cell;
    if (camera.reveal(cell)) view.moved();
    pointAt(cell);
    view.refresh();
  };

  /**
   * Goes to the next partner of the chosen stone or, if there is none, to the next stone.
   * @type {(cell: Cell, direction: number) => void}
   */
  const cycle = (cell, direction) => {
    const here =
      board.rows.seek(cell.y, cell.x + (direction > 0 ? 1 : 0)) - (direction > 0 ? 1 : 0);
    const partners = new Set(marks.partners);
    for (let step = 1; step <= board.count; step++) {
      const stone = (here + direction * step + board.count) % board.count;
      const isShown = board.holds(stone) && view.stones.shows(stone);
      if (partners.size > 0 ? partners.has(stone) : isShown) return moveTo(board.cell(stone));
    }
  };

  view.canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { left, top } = view.circuit?.data.focus ?? camera.bounds;
    const cell = marks.cursor ?? { x: left, y: top };
    const arrow = ARROWS[event.key];
    // The first key only shows the cursor.
    const stride = (marks.cursor ? 1 : 0) * (event.shiftKey ? 10 : 1);
    if (arrow) moveTo({ x: cell.x + arrow.x * stride, y: cell.y + arrow.y * stride });
    else if (event.key === "n" || event.key === "p") cycle(cell, event.key === "n" ? 1 : -1);
    else if (event.key === "Escape") table.select(NONE);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (marks.cursor) table.choose(stoneOn(cell));
    else moveTo(cell);
    event.preventDefault();
  });

  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.target instanceof HTMLSelectElement) return;
    const key = event.key.toLowerCase();
    const withControl = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
    const id = event.ctrlKey || event.metaKey ? withControl : SHORTCUTS[key];
    if (!id) return;
    document.getElementById(id)?.click();
    event.preventDefault();
  });
}
