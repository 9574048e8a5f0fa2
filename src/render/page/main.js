// Builds the page from its data, and connects the controls.

import { Circuit } from "./circuit.js";
import { boardOf, movesOf, unpack } from "./data.js";
import { button, byId, setText } from "./dom.js";
import { Explorer } from "./explorer.js";
import { Game } from "./game.js";
import { watchKeyboard } from "./keyboard.js";
import { Player } from "./player.js";
import { watchPointer } from "./pointer.js";
import { blocker, isLegal, partners } from "./rules.js";
import { Table } from "./table.js";
import { View } from "./view.js";

/** @import { Data } from "./data.js" */

/** How many pixels a tap may miss a small stone by. */
const FINGER = 14;

/**
 * @param {Table} table
 * @param {Player} player
 * @param {Data} data
 */
function connectHistory(table, player, data) {
  const { game } = table;
  /** @type {(change: () => void) => () => void} */
  const paused = (change) => () => {
    change();
    player.go(game.made);
  };
  const undo = button(
    "undo",
    paused(() => game.undo()),
  );
  const redo = button(
    "redo",
    paused(() => game.redo()),
  );
  const restart = button("restart", () => player.go(0));
  const save = button("save", () => {
    const href = URL.createObjectURL(new Blob([game.transcript()], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: "moves.txt" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  table.addEventListener("move", () => player.pause());
  table.addEventListener("change", () => {
    for (const control of [undo, restart, save]) control.disabled = game.made === 0;
    redo.disabled = game.made === game.line.length;
  });

  const given = movesOf(data.moves);
  byId("player", HTMLElement).hidden = given.length === 0 && !data.circuit;
  button(
    "reload",
    paused(() => game.load(given)),
  ).hidden = given.length === 0;
  game.load(given);
  game.seek(data.made);
}

/**
 * @param {View} view
 * @param {Data} data
 */
function connectView(view, { hideBarriers, circuit }) {
  /** @type {(factor: number) => () => void} */
  const zoom = (factor) => () => {
    view.camera.zoom(factor);
    view.moved();
  };
  button("zoom-in", zoom(1.5));
  button("zoom-out", zoom(1 / 1.5));
  button("fit", () => view.home());
  if (!circuit) return;
  const hide = byId("hide", HTMLInputElement);
  const apply = () => {
    view.stones.hideBarriers = hide.checked;
    view.refresh();
  };
  hide.checked = hideBarriers;
  hide.addEventListener("change", apply);
  apply();
  setText("hide-name", `Hide ${circuit.barrier[0]}s`);
}

/** @param {Data} data */
function start(data) {
  document.title = data.title;
  setText("title", data.title);
  setText("measurements", data.measurements);
  const board = boardOf(data);
  const game = new Game(board);
  const circuit = data.circuit && new Circuit(data.circuit, board);
  const view = new View(byId("board", HTMLCanvasElement), data, game, circuit);
  const table = new Table(game, view);
  const player = new Player(table);
  connectHistory(table, player, data);
  connectView(view, data);
  const explorer = circuit && new Explorer(circuit, table, player);
  if (explorer)
    byId("reload", HTMLElement).addEventListener("click", () => explorer.forgetValues());

  const { camera } = view;
  /** @type {(pixel: {x: number, y: number} | null) => void} */
  const hover = (pixel) => {
    const point = pixel && camera.point(pixel);
    explorer?.pointAtCell(point && { x: Math.round(point.x), y: Math.round(point.y) });
  };
  watchPointer(view.canvas, camera, {
    hover,
    moved: () => view.moved(),
    tap: (pixel) => {
      const reach = Math.max(0.5, FINGER / camera.scale);
      view.marks.cursor = null;
      hover(pixel);
      table.choose(board.nearest(camera.point(pixel), reach, (it) => view.stones.shows(it)));
    },
  });
  watchKeyboard(table, (cell) => explorer?.pointAtCell(cell));
  table.changed();
  if (!circuit) setText("message", "Take two stones of one color whose box holds no other stone.");
  // For the console, the browser tests and the benchmark.
  Object.assign(globalThis, { boxoff: { game, view, rules: { blocker, isLegal, partners } } });
}

start(await unpack(byId("data", HTMLScriptElement).text));
