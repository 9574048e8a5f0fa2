// Puts a board on the page, in place of any that was there, and connects the controls to it.

import { Actions } from "./actions.js";
import { NONE } from "./board.js";
import { showChart } from "./chart.js";
import { boardOf, unpack } from "./data.js";
import { button, byId, download, setText } from "./dom.js";
import { Explorer } from "./explorer.js";
import { Formula } from "./formula.js";
import { Game } from "./game.js";
import { Journal } from "./journal.js";
import { watchKeyboard } from "./keyboard.js";
import { Labels } from "./labels.js";
import { Player } from "./player.js";
import { watchPointer } from "./pointer.js";
import { offerPartners, stoneAt } from "./reach.js";
import { blocker, isLegal, partners } from "./rules.js";
import { Script } from "./script.js";
import { Table } from "./table.js";
import { transcript } from "./transcript.js";
import { View } from "./view.js";

/** @import { Pixel } from "./camera.js" */
/** @import { Data } from "./data.js" */

/** @typedef {{data: Data, name: string}} Content A board, and the name of its stored game. */
/** @typedef {{table: Table, explorer: Explorer | null}} Session */

const GAME = "BoxOff";

/** Ends all that belongs to the board on show. */
let closer = new AbortController();

/**
 * @param {Document} source A page, as the library writes it.
 * @returns {Promise<Content>}
 */
export async function contentOf(source) {
  const json = await unpack(source, "data").text();
  let hash = 0;
  for (let at = 0; at < json.length; at++) hash = Math.imul(hash ^ json.charCodeAt(at), 0x01000193);
  return { data: JSON.parse(json), name: `boxoff-game-1-${json.length}-${hash >>> 0}` };
}

/**
 * @param {Content} content
 * @returns {Session}
 */
export function show({ data, name }) {
  closer.abort();
  closer = new AbortController();
  const title = data.title === GAME ? "" : data.title;
  document.title = title ? `${title} · ${GAME}` : GAME;
  setText("title", title);
  setText("measurements", data.measurements);
  document.body.classList.toggle("explored", data.formula !== null);

  const steer = showChart(data.chart);
  const game = new Game(boardOf(data));
  const labels =
    data.formula && data.labels && new Labels(data.labels, new Formula(data.formula), game.board);
  const script = labels && new Script(labels, game);
  const journal = new Journal(game, new Actions(game, script, data), name);
  const view = new View(byId("board", HTMLCanvasElement), data, game, labels, closer.signal);
  view.stones.hideScenery = data.hideScenery;
  const table = new Table(journal, view);
  const player = new Player(table);
  const explorer = script && new Explorer(script, table);
  if (script && data.chart) table.addEventListener("change", () => steer(script.values()));
  connectHistory(table, player);
  connectFiles(table);
  connectView(table, explorer);
  journal.restore();
  view.resize();
  if (data.chart) view.jump(data.chart.detail);
  table.changed();
  // For the console, the browser tests and the benchmark.
  const rules = { blocker, isLegal, partners };
  Object.assign(globalThis, {
    boxoff: { game, view, table, rules, transcript: () => transcript(game) },
  });
  return { table, explorer };
}

/**
 * @param {Table} table
 * @param {Player} player
 */
function connectHistory(table, player) {
  const { journal, game, signal } = table;
  /** @type {(change: () => void) => () => void} */
  const paused = (change) => () => {
    player.pause();
    change();
  };
  const undo = button(
    "undo",
    paused(() => table.undo()),
    signal,
  );
  const redo = button(
    "redo",
    paused(() => table.travel(() => journal.redo())),
    signal,
  );
  const restart = button("restart", () => table.act({ kind: "restart" }), signal);
  table.addEventListener("change", () => {
    const { line, values } = journal.actions.opening;
    undo.disabled = journal.done === 0;
    redo.disabled = journal.done === journal.entries.length;
    restart.disabled =
      game.made === 0 && game.values === values && game.line.length === line.length;
  });
  // A tab in the background may be closed without a word.
  document.addEventListener("visibilitychange", () => journal.store(), { signal });
  addEventListener("pagehide", () => journal.store(), { signal });
  signal.addEventListener("abort", () => journal.store());
}

/** @param {Table} table */
function connectFiles(table) {
  const { game, signal } = table;
  const save = button("save", () => download("moves.txt", transcript(game)), signal);
  table.addEventListener("change", () => (save.disabled = game.made === 0));
  const picker = byId("picker", HTMLInputElement);
  button("open", () => picker.click(), signal);
  const read = () => {
    const file = picker.files?.[0];
    if (!file) return;
    // Unlike the file's own text(), a reader heeds a UTF-16 byte order mark.
    const reader = new FileReader();
    reader.addEventListener("error", () => table.say("Cannot read these moves."), { signal });
    reader.addEventListener("load", () => openMoves(table, String(reader.result)), {
      signal,
    });
    reader.readAsText(file);
    picker.value = "";
  };
  picker.addEventListener("change", read, { signal });
}

/**
 * @param {Table} table
 * @param {string} text
 */
function openMoves(table, text) {
  try {
    table.act({ kind: "open", text });
    table.journal.notes.hasPlayer = true;
    table.changed();
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    table.say(`Cannot open these moves: ${error.message}.`);
  }
}

/**
 * @param {Table} table
 * @param {Explorer | null} explorer
 */
function connectView(table, explorer) {
  const { view, signal } = table;
  const { camera } = view;
  /** @type {(factor: number) => () => void} */
  const zoom = (factor) => () => {
    camera.zoom(factor);
    view.moved();
  };
  button("zoom-in", zoom(1.5), signal);
  button("zoom-out", zoom(1 / 1.5), signal);
  button("fit", () => view.home(), signal);

  /** @type {(pixel: Pixel | null) => void} */
  const hover = (pixel) => {
    const point = pixel && camera.point(pixel);
    explorer?.pointAtCell(point && { x: Math.round(point.x), y: Math.round(point.y) });
  };
  /** @type {(pixel: Pixel, isFinger: boolean) => void} */
  const tap = (pixel, isFinger) => {
    view.marks.cursor = null;
    explorer?.release();
    hover(pixel);
    table.choose(stoneAt(table, pixel, isFinger));
  };
  const letGo = () => {
    explorer?.release();
    table.select(NONE);
  };
  watchPointer(view.canvas, camera, { hover, tap, moved: () => view.moved() }, signal);
  watchKeyboard(table, (cell) => explorer?.pointAtCell(cell), letGo);
  offerPartners(table);
}

// Help is modal, so that the tap that closes it does nothing else.
const help = byId("help", HTMLDialogElement);
button("help-button", () => help.showModal());
button("help-close", () => help.close());
help.addEventListener("click", ({ target }) => target === help && help.close());
