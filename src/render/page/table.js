// Play by hand: choosing stones, and saying what came of it.

import { NONE, cellName } from "./board.js";
import { byId, counted, reserve, setText } from "./dom.js";
import { blocker, hasMove, isLegal, partners } from "./rules.js";

/** @import { Action } from "./actions.js" */
/** @import { Move } from "./game.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Labels } from "./labels.js" */
/** @import { View } from "./view.js" */

export const BOX_RULE = "Two stones of one color leave together if their box holds no other stone.";
const TWINS = ", and their twins";

/**
 * Sends "act" before the reader changes the game, "change" after the game has changed, and "rest"
 * when the rest of the line should be played.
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
    reserve(
      "message-room",
      [rule, longestStep(view.labels)].map((about) => ({ name: "", about })),
    );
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

  /** @param {string} message */
  say(message) {
    setText("message", message);
  }

  /** @param {number} stone NONE to choose nothing. */
  select(stone) {
    const { board, line, made } = this.game;
    const found = stone === NONE ? [] : partners(board, stone);
    Object.assign(this.view.marks, { selected: stone, partners: found, refusal: null });
    const last = line[made - 1];
    if (stone !== NONE) {
      const count = found.length > 0 ? counted(found.length, "partner") : "no partner";
      this.say(`${this.name(stone)} has ${count}.`);
    } else if (last) {
      this.say(`Took ${this.moveName(last)}${last.image ? TWINS : ""}.`);
    } else {
      this.say(this.greeting);
    }
    this.view.refresh();
  }

  /**
   * The reader has clicked a stone, or NONE for an empty place.
   * @param {number} stone
   */
  choose(stone) {
    const { board } = this.game;
    const first = this.view.marks.selected;
    const isMirrored = byId("mirror", HTMLInputElement).checked;
    this.dispatchEvent(new Event("act"));
    if (stone === NONE || stone === first) this.select(NONE);
    else if (first === NONE || board.colors[first] !== board.colors[stone]) this.select(stone);
    else if (isLegal(board, first, stone))
      this.act({ kind: "move", a: first, b: stone, isMirrored });
    else this.refuse({ a: first, b: stone });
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

  /**
   * Moves through the history or along the line. If that makes or takes back one step, the step is
   * kept in view.
   * @param {() => void} change
   */
  travel(change) {
    const { game } = this;
    const { line, made } = game;
    change();
    const step = { [made + 1]: game.line[made], [made - 1]: line[made - 1] }[game.made];
    if (step) this.view.reveal(game.board.box(step.a, step.b));
    this.changed();
  }

  /** Call this after changing the game. */
  changed() {
    const { board } = this.game;
    this.view.marks.hint = null;
    this.select(NONE);
    setText("count", `${counted(board.remaining, "stone")} left`);
    setText("verdict", board.remaining === 0 ? "Cleared!" : "");
    byId("verdict", HTMLElement).classList.toggle("won", board.remaining === 0);
    clearTimeout(this.search);
    if (board.remaining > 0 && this.game.made === this.game.line.length) this.look(hasMove(board));
    this.dispatchEvent(new Event("change"));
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
    else if (!step.value) setText("verdict", "No moves left");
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
  return `Took ${stone} and ${stone}${labels?.data.mirror ? TWINS : ""}.`;
}
