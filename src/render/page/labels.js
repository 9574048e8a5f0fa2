// What a formula's board means. All of it comes as data: nothing here knows a construction.

import { NONE, contains } from "./board.js";
import { isSame } from "./game.js";

/** @import { Board, Cell } from "./board.js" */
/** @import { LabelData, Part, Term, Topic } from "./data.js" */
/** @import { Formula } from "./formula.js" */
/** @import { Move, Step } from "./game.js" */

export class Labels {
  /**
   * @param {LabelData} data
   * @param {Formula} formula
   * @param {Board} board
   */
  constructor(data, formula, board) {
    this.data = data;
    this.formula = formula;
    this.board = board;
    /** The innermost part of each stone or of its twin, or NONE. */
    this.owners = new Int32Array(board.count).fill(NONE);
    /** @type {Map<string, Part>} The first part on each topic. */
    this.principals = new Map();
    data.parts.forEach((part, index) => {
      const topic = topicKey(part.topic);
      if (!this.principals.has(topic)) this.principals.set(topic, part);
      for (const stone of part.stones) {
        this.owners[stone] = index;
        const twin = this.twin(stone);
        if (twin !== NONE) this.owners[twin] = index;
      }
    });
    /** The stones of the parts, and their twins. */
    this.members = Uint32Array.from(this.owners.keys()).filter((it) => this.owners[it] !== NONE);
    const kinds = Array.from({ length: 26 }, (_, color) =>
      data.scenery.findIndex(([, letter]) => !letter || letter.charCodeAt(0) - 65 === color),
    );
    /** For each stone, which kind of scenery it is, from 1, or else 0. */
    this.scenery = board.colors.map((color, it) =>
      this.owners[it] === NONE ? kinds[color] + 1 : 0,
    );
  }

  /**
   * @param {Move} move
   * @returns {boolean}
   */
  takesKey({ a, b }) {
    return a === this.data.key || b === this.data.key;
  }

  /**
   * @param {Cell} cell
   * @returns {Cell | null} The point opposite it, if the board has a mirror.
   */
  opposite({ x, y }) {
    const { mirror } = this.data;
    return mirror && { x: 2 * mirror.x - x, y: 2 * mirror.y - y };
  }

  /**
   * @param {number} stone
   * @returns {number} The other stone that is its mirror image, or NONE.
   */
  twin(stone) {
    const cell = this.data.mirror && this.opposite(this.board.cell(stone));
    const twin = cell ? this.board.startedOn(cell) : NONE;
    return twin === stone ? NONE : twin;
  }

  /**
   * @param {Move} move
   * @returns {Move | null} The other move that is its mirror image. Scenery has none.
   */
  image(move) {
    if (!this.data.mirror || this.scenery[move.a] || this.scenery[move.b]) return null;
    const image = { a: this.twin(move.a), b: this.twin(move.b) };
    return image.a === NONE || image.b === NONE || isSame(move, image) ? null : image;
  }

  /**
   * @param {Move[]} moves
   * @returns {Step[]} The same, with each mirror image that follows its move joined to it.
   */
  steps(moves) {
    const steps = [];
    for (let index = 0; index < moves.length; index++) {
      const [move, image] = [moves[index], this.image(moves[index])];
      steps.push(
        image && isSame(image, moves[index + 1]) ? { ...move, image: moves[++index] } : move,
      );
    }
    return steps;
  }

  /**
   * @param {Move} move
   * @returns {Term | undefined} Why it loses the game, if the labels say that it does.
   */
  blunder({ a, b }) {
    if (this.scenery[a] || this.scenery[b]) return undefined;
    const [p, q] = [this.board.cell(a), this.board.cell(b)];
    return this.data.blunders.find(
      ([, [one, other]]) =>
        (contains(one, p) && contains(other, q)) || (contains(one, q) && contains(other, p)),
    )?.[0];
  }

  /**
   * @param {Topic} topic
   * @returns {Part | undefined} The part that stands for it.
   */
  principal(topic) {
    return this.principals.get(topicKey(topic));
  }

  /**
   * @param {number} stone
   * @returns {Part | undefined}
   */
  partOf(stone) {
    return this.data.parts[this.owners[stone]];
  }

  /**
   * @param {Cell} cell
   * @returns {Part | undefined} The innermost part there, or at its mirror image.
   */
  partAt(cell) {
    /** @type {(at: Cell | null) => Part | undefined} */
    const find = (at) => this.data.parts.findLast(({ area }) => at && contains(area, at));
    return this.partOf(this.board.startedOn(cell)) ?? find(cell) ?? find(this.opposite(cell));
  }

  /**
   * @param {Part} part
   * @returns {string} Such as "token · x₁ in clause 2".
   */
  partName({ name, topic }) {
    const text = this.formula.topicText(topic);
    const isRepeated = topic.variable == null && text.startsWith(name);
    return isRepeated ? text : [name, text].filter(Boolean).join(" · ");
  }
}

/**
 * @param {Topic} topic
 * @returns {string}
 */
function topicKey({ variable, literal, clause }) {
  return [variable, literal, clause].join();
}
