// The stones of a board, and which of them are still there.
//
// A stone is a number: its rank in reading order. Nothing here takes time or memory in proportion
// to the area, because some boards are a million cells wide and nearly empty.

/** @typedef {{x: number, y: number}} Cell */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box Border included. */

/** The answer when there is no such stone. */
export const NONE = -1;
/** The answer of a search that ran out of patience. */
export const UNDECIDED = -2;

/**
 * A cell's name, as in a spreadsheet.
 * @param {Cell} cell
 * @returns {string}
 */
export function cellName({ x, y }) {
  return columnName(x) + (y + 1);
}

/**
 * @param {string} name In lowercase.
 * @returns {Cell | null} Null if it is no cell's name.
 */
export function cellNamed(name) {
  const [, letters, row] = name.match(/^([a-z]+)(\d+)$/) ?? [];
  if (!letters) return null;
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0);
  return { x: column - 1, y: Number(row) - 1 };
}

/**
 * @param {number} x
 * @returns {string}
 */
export function columnName(x) {
  return (x < 26 ? "" : columnName(Math.floor(x / 26) - 1)) + String.fromCharCode(97 + (x % 26));
}

/**
 * @param {Cell} a
 * @param {Cell} b
 * @returns {Box}
 */
export function spanning(a, b) {
  const [left, right] = a.x < b.x ? [a.x, b.x] : [b.x, a.x];
  const [top, bottom] = a.y < b.y ? [a.y, b.y] : [b.y, a.y];
  return { left, top, right, bottom };
}

/**
 * @param {Box} a
 * @param {Box} b
 * @returns {boolean}
 */
export function overlap(a, b) {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

/**
 * @param {Box} a
 * @param {Box} b
 * @returns {Box} The smallest box that holds both.
 */
export function union(a, b) {
  const [left, top] = [Math.min(a.left, b.left), Math.min(a.top, b.top)];
  return { left, top, right: Math.max(a.right, b.right), bottom: Math.max(a.bottom, b.bottom) };
}

/**
 * @param {Box} box
 * @param {Cell} cell
 * @returns {boolean}
 */
export function contains({ left, top, right, bottom }, { x, y }) {
  return left <= x && x <= right && top <= y && y <= bottom;
}

/**
 * A radix sort, which is many times faster here than one that calls a comparison.
 * @param {Uint32Array} keys
 * @returns {Uint32Array} Their indices by rising key, and among equal keys by rising index.
 */
function stableOrder(keys) {
  let order = new Uint32Array(keys.length);
  for (let index = 0; index < keys.length; index++) order[index] = index;
  for (const shift of [0, 16]) {
    const starts = new Uint32Array(0x10001);
    for (let at = 0; at < keys.length; at++) starts[((keys[at] >>> shift) & 0xffff) + 1]++;
    for (let digit = 0; digit < 0x10000; digit++) starts[digit + 1] += starts[digit];
    const next = new Uint32Array(keys.length);
    for (let at = 0; at < keys.length; at++) {
      next[starts[(keys[order[at]] >>> shift) & 0xffff]++] = order[at];
    }
    order = next;
  }
  return order;
}

/** Stones sorted into lines, either rows or columns, with one bit each for "still there". */
class Lines {
  /**
   * @param {Uint32Array} lines The line of the stone in each slot, rising.
   * @param {Uint32Array} places Its place along that line.
   */
  constructor(lines, places) {
    this.lines = lines;
    this.places = places;
    this.bits = new Int32Array((lines.length >>> 5) + 1).fill(-1);
    /** How many stones have left each block of 1,024 slots, so that empty ones can be skipped. */
    this.gone = new Uint16Array((lines.length >>> 10) + 1);
    /** For blocks of falling size, the least and the greatest place in each. */
    this.spans = [15, 10, 5].map((shift) => {
      const least = new Uint32Array((places.length >>> shift) + 1).fill(0xffffffff);
      const greatest = new Uint32Array(least.length);
      for (let slot = 0; slot < places.length; slot++) {
        const [block, place] = [slot >>> shift, places[slot]];
        if (place < least[block]) least[block] = place;
        if (place > greatest[block]) greatest[block] = place;
      }
      return { shift, least, greatest };
    });
  }

  /**
   * The next slot that may hold a place in a range, after one that does not. A long box passes many
   * lines whose stones all lie to one side of it, and these are skipped by the block.
   * @param {number} slot
   * @param {number} from
   * @param {number} to
   * @returns {number}
   */
  skip(slot, from, to) {
    const inLine = this.seek(this.lines[slot] + (this.places[slot] > to ? 1 : 0), from, slot);
    for (const { shift, least, greatest } of this.spans) {
      const block = slot >>> shift;
      if (least[block] > to || greatest[block] < from)
        return Math.max(inLine, (block + 1) << shift);
    }
    return inLine;
  }

  /**
   * The first slot from `low` on that is not before this place of this line.
   * @param {number} line
   * @param {number} place
   * @param {number} low
   * @returns {number}
   */
  seek(line, place, low = 0) {
    let high = this.lines.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const other = this.lines[middle];
      if (other < line || (other === line && this.places[middle] < place)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * Offers `found` the slot of each remaining stone in a range, until it accepts one.
   * @param {number} first The first line.
   * @param {number} last The last line.
   * @param {number} from The first place.
   * @param {number} to The last place.
   * @param {(slot: number) => boolean | void} found
   * @param {number} patience How many stones beside the range it may meet.
   * @returns {number} The accepted slot, NONE or UNDECIDED.
   */
  find(first, last, from, to, found, patience) {
    const end = this.seek(last, to + 1);
    let slot = this.seek(first, from);
    while (slot < end) {
      const word = this.bits[slot >>> 5] >>> (slot & 31);
      const place = this.places[slot];
      if (word === 0) slot = (slot | (this.gone[slot >>> 10] === 1024 ? 1023 : 31)) + 1;
      else if ((word & 1) === 0) slot += 31 - Math.clz32(word & -word);
      else if (place >= from && place <= to) {
        if (found(slot)) return slot;
        slot++;
      } else if (patience-- === 0) return UNDECIDED;
      else slot = this.skip(slot, from, to);
    }
    return NONE;
  }

  /** @param {number} slot */
  toggle(slot) {
    this.gone[slot >>> 10] += this.holds(slot) ? 1 : -1;
    this.bits[slot >>> 5] ^= 1 << (slot & 31);
  }

  /**
   * @param {number} slot
   * @returns {boolean}
   */
  holds(slot) {
    return ((this.bits[slot >>> 5] >>> (slot & 31)) & 1) === 1;
  }
}

/** A position. It moves stones as it is told; the rules are elsewhere. */
export class Board {
  /**
   * @param {Uint32Array} xs
   * @param {Uint32Array} ys
   * @param {Uint8Array} colors Each letter's place in the alphabet.
   */
  constructor(xs, ys, colors) {
    this.xs = xs;
    this.ys = ys;
    this.colors = colors;
    this.count = xs.length;
    this.remaining = xs.length;
    this.rows = new Lines(ys, xs);
    /** The stone in each slot of `columns`. */
    this.byColumn = stableOrder(xs);
    /** The slot in `columns` of each stone. */
    this.columnSlots = new Uint32Array(xs.length);
    const [lines, places] = [new Uint32Array(xs.length), new Uint32Array(xs.length)];
    for (let slot = 0; slot < xs.length; slot++) {
      const stone = this.byColumn[slot];
      this.columnSlots[stone] = slot;
      lines[slot] = xs[stone];
      places[slot] = ys[stone];
    }
    this.columns = new Lines(lines, places);
  }

  /**
   * @param {number} stone
   * @returns {Cell}
   */
  cell(stone) {
    return { x: this.xs[stone], y: this.ys[stone] };
  }

  /**
   * @param {number} a
   * @param {number} b
   * @returns {Box} The box of two stones.
   */
  box(a, b = a) {
    return spanning(this.cell(a), this.cell(b));
  }

  /**
   * @param {number} stone
   * @returns {string} The letter of its color.
   */
  letter(stone) {
    return String.fromCharCode(65 + this.colors[stone]);
  }

  /**
   * @param {number} stone
   * @returns {boolean} Whether it is still there.
   */
  holds(stone) {
    return stone !== NONE && this.rows.holds(stone);
  }

  /**
   * @param {Cell} cell
   * @returns {number} The stone that started on it, or NONE.
   */
  startedOn({ x, y }) {
    const stone = this.rows.seek(y, x);
    return this.xs[stone] === x && this.ys[stone] === y ? stone : NONE;
  }

  /**
   * Takes a stone off, or puts it back.
   * @param {number} stone
   */
  toggle(stone) {
    this.remaining += this.holds(stone) ? -1 : 1;
    this.rows.toggle(stone);
    this.columns.toggle(this.columnSlots[stone]);
  }

  /**
   * Offers `found` each remaining stone of a box, by rows, until it accepts one.
   * @param {Box} box
   * @param {(stone: number) => boolean | void} found
   * @param {number} patience How many stones beside the box it may meet.
   * @returns {number} The accepted stone, NONE or UNDECIDED.
   */
  findByRows({ left, top, right, bottom }, found, patience = Infinity) {
    return this.rows.find(top, bottom, left, right, found, patience);
  }

  /**
   * As `findByRows`, but by columns.
   * @param {Box} box
   * @param {(stone: number) => boolean | void} found
   * @param {number} patience
   * @returns {number}
   */
  findByColumns({ left, top, right, bottom }, found, patience) {
    /** @type {(slot: number) => boolean | void} */
    const offer = (slot) => found(this.byColumn[slot]);
    const slot = this.columns.find(left, right, top, bottom, offer, patience);
    return slot < 0 ? slot : this.byColumn[slot];
  }

  /**
   * The remaining stone that is nearest to a point and within `reach` on both axes.
   * @param {Cell} point It may lie between cells.
   * @param {number} reach
   * @param {(stone: number) => boolean} eligible
   * @returns {number} The stone, or NONE.
   */
  nearest({ x, y }, reach, eligible) {
    const corner = { x: Math.ceil(x - reach), y: Math.ceil(y - reach) };
    const box = spanning(corner, { x: Math.floor(x + reach), y: Math.floor(y + reach) });
    let [best, least] = [NONE, Infinity];
    this.findByRows(box, (stone) => {
      const distance = Math.hypot(this.xs[stone] - x, this.ys[stone] - y);
      if (distance < least && eligible(stone)) [best, least] = [stone, distance];
    });
    return best;
  }
}
