// The canvas: everything on it, from the back to the front.

import { NONE, columnName, overlap, spanning } from "./board.js";
import { Camera } from "./camera.js";
import { Pen } from "./pen.js";
import { StonePainter } from "./stones.js";

/** @import { Box, Cell } from "./board.js" */
/** @import { Circuit } from "./circuit.js" */
/** @import { Data } from "./data.js" */
/** @import { Game, Move } from "./game.js" */

const ALARM = "#b3261e";
/** The box of a refused move, and a false clause. */
const FAULT = { fill: `${ALARM}14`, stroke: ALARM, width: 2, dash: [6, 4] };
/** What the reader has chosen or points at is drawn in this. */
const ACCENT = "#6d28d9";

/** What is drawn besides the position. */
export class Marks {
  selected = NONE;
  /** @type {number[]} */
  partners = [];
  /** @type {{move: Move, culprit: number} | null} */
  refusal = null;
  /** @type {Cell | null} The keyboard's cursor. */
  cursor = null;
  /** @type {{areas: Box[], wires: Move[]}} What belongs to the thing pointed at. */
  pointed = { areas: [], wires: [] };
  /** @type {Box[]} The false clauses. */
  stalls = [];
}

export class View {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Data} data
   * @param {Game} game
   * @param {Circuit | null} circuit
   */
  constructor(canvas, data, game, circuit) {
    this.canvas = canvas;
    this.theme = data.theme;
    this.game = game;
    this.circuit = circuit;
    const corner = { x: Math.max(data.width - 1, 0), y: Math.max(data.height - 1, 0) };
    this.camera = new Camera(spanning({ x: 0, y: 0 }, corner));
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen = new Pen(this.context, this.camera);
    this.stones = new StonePainter(game.board, data.looks, circuit?.movers);
    this.marks = new Marks();
    this.isStale = false;
    /** Whether the reader has left the camera alone, so that it follows the canvas's size. */
    this.isHome = true;
    new ResizeObserver(() => this.resize()).observe(canvas);
    this.resize();
  }

  resize() {
    const { width, height } = this.canvas.getBoundingClientRect();
    Object.assign(this.camera, { width: Math.max(width, 1), height: Math.max(height, 1) });
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    if (this.isHome) this.home();
    this.draw();
  }

  /** Fits the board, or the part of it that tells the story. */
  home() {
    const focus = this.circuit?.data.focus ?? this.camera.bounds;
    // Tags stand below a formula's board.
    const tags = this.circuit?.data.tags ?? [];
    this.camera.fit({
      ...focus,
      bottom: tags.reduce((low, { y }) => Math.max(low, y), focus.bottom),
    });
    this.isHome = true;
    this.refresh();
  }

  /** Call this after moving the camera. */
  moved() {
    this.isHome = false;
    this.refresh();
  }

  /** Draws again before the next frame. */
  refresh() {
    if (this.isStale) return;
    this.isStale = true;
    requestAnimationFrame(() => {
      this.isStale = false;
      this.draw();
    });
  }

  draw() {
    const { context, camera, circuit } = this;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    Object.assign(context, { fillStyle: "#fff", lineJoin: "round" });
    context.fillRect(0, 0, camera.width, camera.height);
    if (circuit) this.drawCircuit(circuit);
    else this.drawRuling();
    this.drawBelowStones();
    this.stones.draw(context, camera);
    this.drawAboveStones();
    if (circuit) this.drawTags(circuit);
  }

  /** The cells of a plain board, and their names along its edges. */
  drawRuling() {
    const { pen, camera, theme } = this;
    const { right, bottom } = camera.bounds;
    const cells = { left: -0.5, top: -0.5, right: right + 0.5, bottom: bottom + 0.5 };
    pen.paint({ stroke: theme.faint }, () => {
      if (camera.scale >= 8) pen.lattice(cells, 1);
      else pen.box(camera.bounds);
    });
    if (camera.scale < 20) return;
    const view = camera.visible();
    const edge = -0.5 - 10 / camera.scale;
    this.context.font = "12px sans-serif";
    for (let x = Math.max(view.left, 0); x <= Math.min(view.right, right); x++) {
      pen.text(columnName(x), { x, y: edge }, theme.muted, "center");
    }
    for (let y = Math.max(view.top, 0); y <= Math.min(view.bottom, bottom); y++) {
      pen.text(String(y + 1), { x: edge, y }, theme.muted, "center");
    }
  }

  /** @param {Circuit} circuit */
  drawCircuit(circuit) {
    const { pen, camera, theme, game } = this;
    const { shades, containers, wires } = circuit.data;
    const view = camera.visible();
    for (const [area, fill] of shades) {
      if (overlap(area, view)) pen.paint({ fill }, () => pen.box(area));
    }
    if (containers && camera.scale * containers[1] > 8) {
      pen.paint({ stroke: theme.faint }, () => pen.lattice(...containers));
    }
    /** @type {(min: number, share: number, max: number) => number} */
    const width = (min, share, max) => Math.max(min, Math.min(camera.scale * share, max));
    this.lines(this.marks.pointed.wires, `${ACCENT}70`, width(2, 1.6, 11));
    this.lines(wires, theme.wire, width(0.4, 0.25, 1.5));
    // The signals are the moves up to the key's.
    const keyMove = game.line.findIndex((move) => circuit.takesKey(move));
    const signals = game.line.slice(0, keyMove < 0 ? game.made : Math.min(game.made, keyMove + 1));
    this.lines(signals, theme.signal, width(wires.length ? 1 : 0.4, wires.length ? 0.7 : 0.16, 5));
    if (camera.scale < 3) return;
    // A faint outline stays where a stone of the circuit stood.
    pen.paint({ stroke: theme.wire, fill: "#fff" }, () => {
      for (const stone of circuit.movers) {
        const cell = game.board.cell(stone);
        if (!game.board.holds(stone)) pen.box(spanning(cell, cell), -camera.scale * 0.3, 99);
      }
    });
  }

  /**
   * @param {Move[]} moves
   * @param {string} stroke
   * @param {number} width
   */
  lines(moves, stroke, width) {
    const { board } = this.game;
    // Without lanes, straight moves bend as they do in an SVG, so as not to hide each other.
    const bends = this.circuit?.data.wires.length === 0;
    const view = this.camera.visible();
    const near = { ...view, top: view.top - 1, right: view.right + 3 };
    for (const { a, b } of moves) {
      const [from, to] = [board.cell(a), board.cell(b)];
      if (!overlap(spanning(from, to), near)) continue;
      const length = Math.abs(from.y - to.y);
      const inColumn = from.x === to.x ? 0.3 + (2.2 * length) / (length + 22) : 0;
      const bow = bends ? (length === 0 ? 0.9 : inColumn) : 0;
      this.pen.paint({ stroke, width }, () => this.pen.line(from, to, bow));
    }
  }

  drawBelowStones() {
    const { pen, marks, game, theme } = this;
    const { board } = game;
    const last = game.line[game.made - 1];
    if (last && board.remaining > 0 && marks.selected === NONE && !marks.refusal) {
      const box = spanning(board.cell(last.a), board.cell(last.b));
      pen.paint({ fill: `${theme.signal}30` }, () => pen.box(box, 0, 6));
    }
    for (const area of marks.pointed.areas) {
      pen.paint({ fill: `${ACCENT}10`, stroke: ACCENT, width: 1.5 }, () => pen.box(area, 1, 4));
    }

    for (const area of marks.stalls) pen.paint(FAULT, () => pen.box(area, 3, 4));
    pen.paint({ fill: `${theme.signal}90`, stroke: theme.ink, width: 1.5, dash: [4, 3] }, () => {
      for (const stone of marks.partners) pen.ring(board.cell(stone));
    });
  }

  drawAboveStones() {
    const { pen, theme, circuit } = this;
    const { selected, refusal, cursor } = this.marks;
    const { board } = this.game;
    if (circuit && board.holds(circuit.data.key)) {
      pen.paint({ stroke: theme.ink, width: 1.5 }, () => pen.ring(board.cell(circuit.data.key), 1));
    }
    if (selected !== NONE) {
      pen.paint({ stroke: ACCENT, width: 4 }, () => pen.ring(board.cell(selected)));
    }
    if (refusal) {
      const box = spanning(board.cell(refusal.move.a), board.cell(refusal.move.b));
      pen.paint(FAULT, () => pen.box(box, 0, 6));
      const culprit = board.cell(refusal.culprit);
      pen.paint({ stroke: ALARM, width: 4 }, () => pen.ring(culprit, -1));
      pen.paint({ stroke: ALARM, width: 3 }, () => {
        const { x, y } = culprit;
        pen.line({ x: x - 0.42, y: y - 0.42 }, { x: x + 0.42, y: y + 0.42 });
        pen.line({ x: x - 0.42, y: y + 0.42 }, { x: x + 0.42, y: y - 0.42 });
      });
    }
    if (cursor) pen.paint({ stroke: theme.ink, width: 2 }, () => pen.ring(cursor, 3));
  }

  /**
   * Minor tags appear once they have room. Major ones always do, unless they would collide.
   * @param {Circuit} circuit
   */
  drawTags({ data }) {
    const { camera, context, theme } = this;
    const size = Math.min(8.8 + camera.scale / 6, 14);
    const hasRoom = camera.scale >= Math.min(data.cell * 0.85, 10);
    /** @type {Set<number>} Patches of the canvas that hold a major tag. */
    const taken = new Set();
    for (const tag of data.tags) {
      const { x, y } = camera.pixel(tag);
      if (x < -200 || x > camera.width + 60 || y < -10 || y > camera.height + 10) continue;
      if (!hasRoom && !(tag.major && claim(taken, x, y))) continue;
      context.font = tag.major
        ? `bold ${Math.max(size + 3, 13)}px sans-serif`
        : `${size}px sans-serif`;
      this.pen.text(tag.text, tag, tag.major ? theme.ink : theme.muted, tag.align);
    }
  }
}

/**
 * Takes the patch of the canvas at a pixel, if it and its neighbors are free.
 * @param {Set<number>} taken
 * @param {number} x
 * @param {number} y
 * @returns {boolean}
 */
function claim(taken, x, y) {
  const patch = Math.floor(y / 13) * 4096 + Math.floor(x / 22);
  const around = [-4096, 0, 4096].flatMap((row) => [row - 1, row, row + 1]);
  if (around.some((step) => taken.has(patch + step))) return false;
  taken.add(patch);
  return true;
}
