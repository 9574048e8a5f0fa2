// One strip of the canvas: everything on it but the stones and tags, from the back to the front.

import { NONE, cellName, columnName, contains, overlap } from "./board.js";
import { clamp } from "./camera.js";

/** @import { Box, Cell } from "./board.js" */
/** @import { Game, Move } from "./game.js" */
/** @import { Labels } from "./labels.js" */
/** @import { Paint, Pen } from "./pen.js" */
/** @import { Theme } from "./theme.js" */

/** The smallest cell, in pixels, that leaves room for the names of rows and columns. */
export const NAMED_CELL = 14;
/** How many pixels from the board those names stand. */
const RULER = 11;
/** On a board without wires and with more stones, slanted lines would hide everything. */
const MOST_SLANTED = 100;

/** What is drawn besides the position. */
export class Marks {
  selected = NONE;
  /** @type {number[]} */
  partners = [];
  /** @type {{move: Move, culprit: number} | null} */
  refusal = null;
  /** @type {Move | null} */
  hint = null;
  /** @type {Cell | null} The keyboard's cursor. */
  cursor = null;
  /** @type {{areas: Box[], wires: Move[]}} What belongs to the thing pointed at. */
  pointed = { areas: [], wires: [] };
  /** @type {Box[]} The false clauses, or the move that lost the game. */
  faults = [];
  /** @type {Cell[]} The cells that the message names. */
  named = [];
}

export class Scene {
  /**
   * @param {Pen} pen
   * @param {Theme} theme
   * @param {Game} game
   * @param {Labels | null} labels
   * @param {Marks} marks
   */
  constructor(pen, theme, game, labels, marks) {
    this.pen = pen;
    this.theme = theme;
    this.game = game;
    this.labels = labels;
    this.marks = marks;
    this.view = pen.camera.visible();
    /** @type {Paint} */
    this.fault = { fill: `${theme.alarm}1c`, stroke: theme.alarm, width: 2, dash: [6, 4] };
  }

  drawBelowStones() {
    const { pen, marks, game, theme, labels } = this;
    const { board } = game;
    for (const [area, tint] of labels?.data.shades ?? []) {
      if (overlap(area, this.view)) pen.paint({ fill: theme.tint(tint) }, () => pen.box(area));
    }
    this.drawRuling();
    if (labels) this.drawSignals(labels);
    const last = game.line[game.made - 1];
    const isQuiet =
      marks.selected === NONE && !marks.refusal && !marks.hint && marks.faults.length === 0;
    if (last && board.remaining > 0 && isQuiet) {
      for (const { a, b } of last.image ? [last, last.image] : [last]) {
        pen.paint({ fill: `${theme.signal}1c` }, () => pen.box(board.box(a, b), 0, 6));
        pen.paint({ stroke: theme.signal, width: 1.5 }, () => this.rings([a, b], -2));
      }
    }
    const pointed = { fill: `${theme.accent}14`, stroke: theme.accent, width: 1.5 };
    for (const area of marks.pointed.areas) pen.paint(pointed, () => pen.box(area, 1, 4));
    for (const area of marks.faults) pen.paint(this.fault, () => pen.box(area, 2, 4));
    if (marks.hint) {
      const { a, b } = marks.hint;
      pen.paint({ fill: `${theme.accent}20` }, () => pen.box(board.box(a, b), 0, 6));
    }
    const partner = { fill: `${theme.signal}90`, stroke: theme.ink, width: 1.5, dash: [4, 3] };
    pen.paint(partner, () => this.rings(marks.partners));
  }

  drawAboveStones() {
    const { pen, theme } = this;
    const { selected, refusal, cursor, hint } = this.marks;
    const { board } = this.game;
    const key = this.labels?.data.key ?? NONE;
    if (board.holds(key)) pen.paint({ stroke: theme.ink, width: 1.5 }, () => this.rings([key], 1));
    if (hint) {
      pen.paint({ stroke: theme.accent, width: 3, dash: [7, 3] }, () =>
        this.rings([hint.a, hint.b]),
      );
    }
    if (selected !== NONE)
      pen.paint({ stroke: theme.accent, width: 4 }, () => this.rings([selected]));
    if (refusal) {
      pen.paint(this.fault, () => pen.box(board.box(refusal.move.a, refusal.move.b), 0, 6));
      pen.paint({ stroke: theme.alarm, width: 4 }, () => this.rings([refusal.culprit], -1));
      // The cross has a rim, so that it shows on a stone of any color.
      const { x, y } = board.cell(refusal.culprit);
      const width = clamp(pen.camera.scale / 14, 1.5, 4);
      for (const paint of [
        { stroke: theme.paper, width: 2.4 * width },
        { stroke: theme.ink, width },
      ]) {
        pen.paint(paint, () => {
          pen.line({ x: x - 0.36, y: y - 0.36 }, { x: x + 0.36, y: y + 0.36 });
          pen.line({ x: x - 0.36, y: y + 0.36 }, { x: x + 0.36, y: y - 0.36 });
        });
      }
    }
    if (cursor) pen.paint({ stroke: theme.ink, width: 2 }, () => pen.ring(cursor, 3));
  }

  /** Names the message's cells, unless their rows and columns have names in sight. */
  drawNames() {
    const { pen, theme, view } = this;
    const { camera, context } = pen;
    const { board } = this.game;
    const corner = camera.pixel({ x: -0.5, y: -0.5 });
    if (this.isRuled() && Math.min(corner.x, corner.y) >= RULER) return;
    context.font = "bold 11px sans-serif";
    const cells = this.marks.named.filter((it) => contains(view, it)).sort((p, q) => p.y - q.y);
    for (const [index, cell] of cells.entries()) {
      const text = cellName(cell);
      const half = context.measureText(text).width / 2 + 3;
      const at = camera.pixel(cell);
      // A large cell whose stone has left has room for its name.
      const isFree = camera.scale >= 2 * half && !board.holds(board.startedOn(cell));
      const lift = isFree ? 0 : Math.max(camera.scale, 12) / 2 + 9;
      const x = clamp(at.x, half, camera.width - half);
      // Of two stones that are close together, the lower one is named below.
      const isBelow = index > 0 && at.y - camera.pixel(cells[0]).y < lift + 14;
      const y = clamp(isBelow ? at.y + lift : at.y - lift, 7, camera.height - 7);
      pen.paint({ fill: theme.ink }, () => context.roundRect(x - half, y - 7, 2 * half, 14, 4));
      pen.text(text, { x, y }, { fill: theme.paper, stroke: theme.ink });
    }
  }

  /** @returns {boolean} Whether rows and columns are named. That needs room, and no tags. */
  isRuled() {
    return this.pen.camera.scale >= NAMED_CELL && !this.labels?.data.tags.length;
  }

  /**
   * @param {number[]} stones
   * @param {number} [pad]
   */
  rings(stones, pad) {
    for (const stone of stones) this.pen.ring(this.game.board.cell(stone), pad);
  }

  /** The guides, or else the cells, and the names of rows and columns. */
  drawRuling() {
    const { pen, theme, view } = this;
    const { camera } = pen;
    const { guides = [], tags = [] } = this.labels?.data ?? {};
    pen.paint({ stroke: theme.faint }, () => {
      if (camera.scale >= 0.8) for (const [from, to] of guides) pen.line(from, to);
      if (guides.length === 0 && camera.scale >= (tags.length > 0 ? 14 : 8))
        pen.lattice(camera.bounds);
      else if (guides.length === 0) pen.box(camera.bounds);
    });
    if (!this.isRuled()) return;
    const edge = -0.5 - RULER / camera.scale;
    const paint = { fill: theme.muted, stroke: theme.paper };
    pen.context.font = `${Math.min(12, camera.scale * 0.7)}px sans-serif`;
    for (let x = Math.max(view.left, 0); x <= Math.min(view.right, camera.bounds.right); x++) {
      pen.text(columnName(x), camera.pixel({ x, y: edge }), paint);
    }
    for (let y = Math.max(view.top, 0); y <= Math.min(view.bottom, camera.bounds.bottom); y++) {
      pen.text(String(y + 1), camera.pixel({ x: edge, y }), paint);
    }
  }

  /**
   * The wires, the moves of the parts' stones up to the key's, and where those stones stood.
   * @param {Labels} labels
   */
  drawSignals({ data: { wires, key }, members }) {
    const { pen, theme, game } = this;
    const { board, turns } = game;
    const { scale } = pen.camera;
    const isWired = wires.length > 0;
    this.lines(this.marks.pointed.wires, `${theme.accent}70`, clamp(scale * 1.6, 2, 11), false);
    this.lines(wires, theme.wire, clamp(scale * 0.25, 0.4, 1.5), false);
    const gone = members.filter((stone) => !board.holds(stone));
    const last = key === NONE || board.holds(key) ? Infinity : turns[key];
    /** @type {Move[]} */
    const signals = [];
    for (const stone of gone) {
      if (turns[stone] > last) continue;
      const step = game.line[turns[stone] >> 1];
      const move = (turns[stone] & 1 && step.image) || step;
      const isStraight =
        board.xs[move.a] === board.xs[move.b] || board.ys[move.a] === board.ys[move.b];
      const isDrawn = isWired || isStraight || members.length <= MOST_SLANTED;
      if (move.a === stone && isDrawn) signals.push(move);
    }
    const width = isWired ? clamp(scale * 0.7, 1, 5) : clamp(scale * 0.16, 0.4, 2.5);
    this.lines(signals, theme.signal, width, !isWired);
    if (scale < 3) return;
    pen.paint({ stroke: theme.wire, fill: theme.paper }, () => {
      for (const stone of gone) {
        if (contains(this.view, board.cell(stone))) pen.box(board.box(stone), -scale * 0.32, 99);
      }
    });
  }

  /**
   * @param {Move[]} moves
   * @param {string} stroke
   * @param {number} width
   * @param {boolean} bends Whether straight ones bend, as in an SVG, so as not to hide each other.
   */
  lines(moves, stroke, width, bends) {
    const { board } = this.game;
    const near = { ...this.view, top: this.view.top - 1, right: this.view.right + 3 };
    for (const { a, b } of moves) {
      if (!overlap(board.box(a, b), near)) continue;
      const [from, to] = [board.cell(a), board.cell(b)];
      const length = Math.abs(from.y - to.y);
      const inColumn = from.x === to.x ? 0.3 + (2.2 * length) / (length + 22) : 0;
      const bow = bends ? (length === 0 ? 0.9 : inColumn) : 0;
      this.pen.paint({ stroke, width }, () => this.pen.line(from, to, bow));
    }
  }
}
