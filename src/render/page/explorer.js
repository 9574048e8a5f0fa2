// Ties a formula to its board: values start the script, pointing marks both sides, and a caption
// says what is going on.

import { NONE } from "./board.js";
import { belongsTo, literalText } from "./circuit.js";
import { button, byId, counted, setText } from "./dom.js";
import { isLegal } from "./rules.js";
import { Sidebar } from "./sidebar.js";

/** @import { Cell } from "./board.js" */
/** @import { Circuit } from "./circuit.js" */
/** @import { Part, Topic } from "./data.js" */
/** @import { Player } from "./player.js" */
/** @import { Table } from "./table.js" */

const HOW_TO_POINT = "Point at a clause, a literal or a part of the board to see what it does.";

/**
 * @param {Topic} topic
 * @returns {string} Such as "x₁ in clause 2". It is empty if there is no topic.
 */
function topicText({ variable, literal, clause }) {
  const name = literal ?? variable;
  const pieces = [name && literalText(name), clause != null && `clause ${clause + 1}`];
  return pieces.filter(Boolean).join(" in ");
}

export class Explorer {
  /**
   * @param {Circuit} circuit
   * @param {Table} table
   * @param {Player} player
   */
  constructor(circuit, table, player) {
    this.circuit = circuit;
    this.table = table;
    this.player = player;
    /** The literals that the reader has made true. */
    this.truths = new Set(circuit.data.model);
    /** Whether the line is the script's, and not the reader's own. */
    this.isScripted = false;
    /** @type {Part | undefined} */
    this.pointedPart = undefined;
    this.sidebar = new Sidebar(circuit.data, {
      set: (literal) => this.set(literal),
      point: (topic) => this.pointAtTopic(topic),
    });
    this.sidebar.showValues(this.truths);
    this.mirror = byId("mirror", HTMLInputElement);
    byId("mirror-label", HTMLElement).hidden = !circuit.data.hasMirror;
    button("unset", () => this.unset());
    this.offerJumps();
    table.addEventListener("move", () => this.followReader());
    table.addEventListener("change", () => this.narrate());
    this.pointAtTopic(null);
    if (table.game.line.length === 0) this.rewind();
  }

  /** @param {number} literal Becomes true, or unset if it was true. */
  set(literal) {
    this.truths.delete(-literal);
    if (!this.truths.delete(literal)) this.truths.add(literal);
    this.plan();
    this.player.finish();
  }

  plan() {
    this.circuit.plan(this.table.game, this.truths);
    this.isScripted = true;
    this.sidebar.showValues(this.truths);
  }

  /** Empties the line, and plans a new one if there are values, or none are needed. */
  rewind() {
    this.table.game.load([]);
    if (this.truths.size === this.circuit.data.variables.length) this.plan();
  }

  unset() {
    this.forgetValues();
    this.rewind();
    this.player.go(0);
  }

  forgetValues() {
    this.isScripted = false;
    this.truths.clear();
    this.sidebar.showValues(this.truths);
  }

  /** After a move by hand, plays its mirror image, and after the key's, the rest of the script. */
  followReader() {
    const { circuit } = this;
    const { game } = this.table;
    const move = game.line[game.made - 1];
    if (move.phase === undefined) this.forgetValues();
    const [a, b] = [circuit.twin(move.a), circuit.twin(move.b)];
    if (this.mirror.checked && isLegal(game.board, a, b)) game.play({ a, b, echo: true });
    if (!circuit.takesKey(move)) return;
    const made = game.made;
    circuit.run(game, circuit.keyPhase + 1, () => true);
    game.seek(made);
    queueMicrotask(() => this.player.finish());
  }

  narrate() {
    const { made, line, board } = this.table.game;
    const { clauses, phases, variables } = this.circuit.data;
    const isAtEnd = this.isScripted && made === line.length;
    // The caption then says more than "no moves left" could.
    document.body.classList.toggle("scripted", this.isScripted);
    const isFalse = clauses.map(
      (literals) => isAtEnd && literals.every((it) => this.truths.has(-it)),
    );
    const falses = isFalse.flatMap((it, clause) => (it ? [clause + 1] : []));
    const stalled = this.circuit.data.parts.filter(
      ({ kind, topic }) => kind === "clause" && isFalse[topic.clause ?? NONE],
    );
    this.table.view.marks.stalls = stalled.map(({ area }) => area);

    const index = (line[made - 1] ?? line[0])?.phase;
    const unset = variables.length - this.truths.size;
    if (board.remaining === 0) {
      say("Cleared", "The key has left and the board is empty, so the formula is satisfiable.");
    } else if (falses.length > 0) {
      this.sidebar.reveal(falses[0] - 1);
      const list = falses.slice(0, 8).join(", ") + (falses.length > 8 ? ", …" : "");
      const subject = falses.length > 1 ? `Clauses ${list} have` : `Clause ${list} has`;
      const advice = variables.length > 0 ? " Change a value." : "";
      say("Stalled", `${subject} no true literal, so the key cannot leave.${advice}`);
    } else if (isAtEnd && unset > 0) {
      say("Waiting", `${counted(unset, "variable")} still to set.`);
    } else if (index !== undefined) {
      say(`${index + 1} of ${phases.length}: ${phases[index].name}`, phases[index].why);
    } else if (!board.holds(this.circuit.data.key)) {
      say("After the key", "The moves up to the key's have shown a satisfying assignment.");
    } else if (line.length > 0) {
      say("Before the key", "The board can be cleared only after the ringed key has left.");
    } else {
      say("Set the variables", "Each value starts real moves. Or play by hand, and free the key.");
    }
  }

  /** @param {Topic | null} topic */
  pointAtTopic(topic) {
    const parts = this.circuit.data.parts.filter((part) => topic && belongsTo(part.topic, topic));
    const exact = parts.filter((part) => topicText(part.topic) === topicText(topic ?? {}));
    const named = exact.find(({ kind }) => kind === "clause" || kind === "variable");
    this.pointedPart = undefined;
    this.highlight(topic, parts, named ?? exact[0] ?? parts[0]);
  }

  /** @param {Cell | null} cell */
  pointAtCell(cell) {
    const { data, board } = this.circuit;
    const stone = cell ? board.startedOn(cell) : NONE;
    const isBarrier = board.holds(stone) && this.table.view.stones.barriers[stone] === 1;
    const part = cell && !isBarrier ? this.circuit.partAt(cell) : undefined;
    if (part && part === this.pointedPart) return;
    this.pointedPart = part;
    const others = data.parts.filter(({ topic }) => part && belongsTo(topic, part.topic));
    this.highlight(part?.topic ?? null, part ? [...new Set([part, ...others])] : [], part);
    if (part?.topic.clause != null) this.sidebar.reveal(part.topic.clause);
    if (isBarrier) describe(...data.barrier);
  }

  /**
   * @param {Topic | null} topic
   * @param {Part[]} parts
   * @param {Part | undefined} described
   */
  highlight(topic, parts, described) {
    const wires = this.circuit.data.wires.filter((wire) => topic && belongsTo(wire.topic, topic));
    this.table.view.marks.pointed = { areas: parts.map(({ area }) => area), wires };
    this.table.view.refresh();
    this.sidebar.mark(topic);
    if (!described) return describe("", HOW_TO_POINT);
    const [kind, text] = [described.kind.replace("-", " "), topicText(described.topic)];
    describe(
      text.startsWith(kind) ? text : [kind, text].filter(Boolean).join(" · "),
      described.about,
    );
  }

  offerJumps() {
    const { variables, clauses } = this.circuit.data;
    const { view } = this.table;
    /** @type {Topic[]} The first stands for the key. */
    const topics = [{}, ...variables.map((variable) => ({ variable }))];
    clauses.forEach((_, clause) => topics.push({ clause }));
    const menu = byId("jump", HTMLSelectElement);
    for (const topic of topics) menu.add(new Option(topicText(topic) || "the key"));
    menu.hidden = false;
    menu.addEventListener("change", () => {
      const topic = topics[menu.selectedIndex - 1];
      if (!topic) return;
      // A variable's or clause's own parts lie together; its occurrences are all over the board.
      const box = this.circuit.boxOf((part) => belongsTo(part.topic, topic) && !part.topic.literal);
      const around = { ...box, top: box.top - 6, bottom: box.bottom + 6 };
      view.camera.fit(around, Math.max(this.circuit.data.cell * 1.3, 12));
      if (topic.clause != null) this.sidebar.reveal(topic.clause);
      view.moved();
      this.pointAtTopic(topic);
    });
  }
}

/**
 * @param {string} phase
 * @param {string} why
 */
function say(phase, why) {
  setText("phase", phase);
  setText("why", why);
}

/**
 * @param {string} name
 * @param {string} about
 */
function describe(name, about) {
  setText("part-name", name);
  setText("part-about", about);
}
