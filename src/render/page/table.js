// Play by hand: choosing stones, and saying what came of it.

import { NONE, cellName, cellNamed } from "./board.js";
import { byId, counted, reserve, setText } from "./dom.js";
import { isSame } from "./game.js";
import { blocker, hasMove, isLegal, partners } from "./rules.js";

/** @import { Action } from "./actions.js" */
/** @import { Move, Step } from "./game.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Labels } from "./labels.js" */
/** @import { View } from "./view.js" */

export const BOX_RULE = "Two stones of one color leave together if their box holds no other stone.";
const TWINS = ", and their twins";
const STUCK = "No moves left";

/** @type {Record<Action["kind"], string>} What Undo is said to have undone, if it was no move. */
const UNDONE = {
  move: "the moves that you had stepped back over",
  values: "the change of values",
  open: "the opening of moves",
  continue: "the solution",
  uncover: "the clearing of the filler",
  rewind: "the way back",
  restart: "the restart",
};

/**
 * Sends "act" before the reader changes the game, "change" after the game has changed, "rest" when
 * the rest of the line should be played, "select" when another stone or none is chosen, and "stuck"
 * once it has found that no move is left.
 */
export class Table extends EventTarget {
  /**
   * @param {Journal} journal
   * @param {View} view
   */
  constructor(journal, view) {
    super();
    this.journal = journal;
    this.game = journal.game;
    this.view = view;
    const rule = `Clear the board. ${BOX_RULE}`;
    /** What to say before the first move. A formula's caption has the rule already. */
    this.greeting = view.labels ? "" : rule;
    /** What the last change did. It is said again whenever there is nothing else to say. */
    this.news = "";
    /** @type {{line: readonly Step[], made: number, remaining: number} | null} What it led to. */
    this.reported = null;
    this.isStuck = false;
    /** @type {Action | null} What taking the hinted move does, in place of the usual. */
    this.hinted = null;
    reserve("message-room", [
      { name: "", about: rule },
      { name: view.labels ? "" : STUCK, about: longestStep(view.labels) },
    ]);
    /** Fires when the page passes to another board. */
    this.signal = view.signal;
    /** The timer of the search for a legal move. */
    this.search = 0;
    this.signal.addEventListener("abort", () => clearTimeout(this.search));
  }

  /**
   * @param {number} stone
   * @returns {string}
   */
  name(stone) {
    const [{ board }, { labels }] = [this.game, this.view];
    const part = labels?.partOf(stone);
    const role = labels && part ? ` (${labels.partName(part)})` : "";
    return `${board.letter(stone)} on ${cellName(board.cell(stone))}${role}`;
  }

  /**
   * @param {Move} move
   * @returns {string}
   */
  moveName({ a, b }) {
    return `${this.name(a)} and ${this.name(b)}`;
  }

  /** @param {string} message The cells of the stones that it names are named on the board too. */
  say(message) {
    setText("message", message);
    const names = [...message.matchAll(/\b[A-Z] on ([a-z]+\d+)/g)];
    this.view.marks.named = names.flatMap(([, name]) => cellNamed(name) ?? []);
    this.view.refresh();
  }

  /** @param {number} stone NONE to choose nothing. */
  select(stone) {
    const found = stone === NONE ? [] : partners(this.game.board, stone);
    Object.assign(this.view.marks, { selected: stone, partners: found, refusal: null });
    const count = found.length > 0 ? counted(found.length, "partner") : "no partner";
    this.say(stone === NONE ? this.news : `${this.name(stone)} has ${count}.`);
    this.dispatchEvent(new Event("select"));
  }

  /**
   * The reader has clicked a stone, or NONE for an empty place.
   * @param {number} stone
   */
  choose(stone) {
    const { board } = this.game;
    const first = this.view.marks.selected;
    const move = { a: first, b: stone };
    const isMirrored = byId("mirror", HTMLInputElement).checked;
    const hinted = isSame(move, this.view.marks.hint ?? undefined) ? this.hinted : null;
    if (stone !== NONE) this.dispatchEvent(new Event("act"));
    if (stone === NONE || stone === first) this.select(NONE);
    else if (first === NONE || board.colors[first] !== board.colors[stone]) this.select(stone);
    else if (isLegal(board, first, stone))
      this.act(hinted ?? { kind: "move", ...move, isMirrored });
    else this.refuse(move);
  }

  /** @param {Move} move */
  refuse(move) {
    const culprit = blocker(this.game.board, move.a, move.b);
    this.select(NONE);
    this.view.marks.refusal = { move, culprit };
    this.say(`Blocked: ${this.name(culprit)} stands in the box.`);
  }

  /**
   * @param {Action} action
   * @throws {SyntaxError} For a moves file that does not fit.
   */
  act(action) {
    this.dispatchEvent(new Event("act"));
    const playsOn = this.journal.act(action);
    this.changed();
    if (playsOn) this.dispatchEvent(new Event("rest"));
  }

  undo() {
    const { board } = this.game;
    const before = board.remaining;
    const { kind } = this.travel(() => this.journal.undo());
    const undid = `Undid ${UNDONE[kind]}.`;
    if (board.remaining <= before) this.news = undid;
    else if (kind !== "move")
      this.news = `${undid} Put back ${counted(board.remaining - before, "stone")}.`;
    this.say(this.news);
  }

  /**
   * Moves through the history or along the line. If that makes or takes back one step, the step is
   * kept in view.
   * @template T
   * @param {() => T} change
   * @returns {T}
   */
  travel(change) {
    const { game } = this;
    const { line, made } = game;
    const result = change();
    const step = { [made + 1]: game.line[made], [made - 1]: line[made - 1] }[game.made];
    if (step) this.view.reveal(game.board.box(step.a, step.b));
    this.changed();
    return result;
  }

  /** Call this after changing the game. */
  changed() {
    const { board, line, made } = this.game;
    this.news = this.report();
    this.reported = { line, made, remaining: board.remaining };
    this.isStuck = false;
    this.view.marks.hint = null;
    this.select(NONE);
    setText("count", `${counted(board.remaining, "stone")} left`);
    setText("verdict", board.remaining === 0 ? "Cleared!" : "");
    byId("verdict", HTMLElement).classList.toggle("won", board.remaining === 0);
    clearTimeout(this.search);
    if (board.remaining > 0 && made === line.length) this.look(hasMove(board));
    this.dispatchEvent(new Event("change"));
  }

  /** @returns {string} What has happened since the last report. */
  report() {
    const { board, line, made } = this.game;
    const before = this.reported;
    if (before?.line === line && before.made === made) return this.news;
    const gained = before ? board.remaining - before.remaining : 0;
    const step = gained > 0 ? before?.line.find(({ a }) => board.holds(a)) : line[made - 1];
    if (!step) return this.greeting;
    const stones = this.moveName(step) + (step.image ? TWINS : "");
    if (gained <= 0) return `${gained < 0 ? "Took" : "Last move:"} ${stones}.`;
    if (gained === (step.image ? 4 : 2)) return `Put back ${stones}.`;
    return `Put back ${this.moveName(step)}, and ${counted(gained - 2, "more stone")}.`;
  }

  /**
   * Searches for a legal move, a few milliseconds at a time.
   * @param {Generator<void, boolean>} search
   */
  look(search) {
    const deadline = performance.now() + 6;
    let step = search.next();
    while (!step.done && performance.now() < deadline) step = search.next();
    if (!step.done) this.search = setTimeout(() => this.look(search));
    if (!step.done || step.value) return;
    this.isStuck = true;
    // A formula's caption says more.
    if (!this.view.labels) setText("verdict", STUCK);
    this.dispatchEvent(new Event("stuck"));
  }
}

/**
 * @param {Labels | null} labels
 * @returns {string} About the longest thing that is said of a step.
 */
function longestStep(labels) {
  const names = labels?.data.parts.map((part) => labels.partName(part)) ?? [];
  const role = names.reduce((longest, name) => (name.length > longest.length ? name : longest), "");
  const stone = `R on aaa100 (${role})`;
  return `Put back ${stone} and ${stone}${labels?.data.mirror ? TWINS : ""}.`;
}
