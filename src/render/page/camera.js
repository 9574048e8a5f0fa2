// Which part of the board the canvas shows. Cell (x, y) is centered on the point (x, y).
//
// A board that is a long ribbon is wrapped into strips, like lines of text: the camera then sees a
// canvas that is so many times wider and lower, and cuts it up. Zooming in leaves room for fewer
// strips, and at last for one.

/** @import { Box, Cell } from "./board.js" */

/** @typedef {{x: number, y: number}} Pixel In CSS pixels from the canvas's top left corner. */

const LARGEST_CELL = 96;
const MOST_STRIPS = 6;
/** The pixels between two strips. */
const STRIP_GAP = 16;
/** The pixels around a box that is fitted, on both sides together. */
const MARGIN = 20;

export class Camera {
  /** @param {Box} bounds The whole board. */
  constructor(bounds) {
    this.bounds = bounds;
    this.width = 1;
    this.height = 1;
    /** Pixels per cell. */
    this.scale = 1;
    /** The point in the middle of the strips, if they were laid end to end. */
    this.center = { x: 0, y: 0 };
    /** @type {Box | null} What the strips share out, if the board is wrapped. */
    this.ribbon = null;
    this.strips = 1;
  }

  /**
   * @param {number} x
   * @returns {number} Its pixel before the strips are cut.
   */
  pixelX(x) {
    return (x - this.center.x) * this.scale + (this.width * this.strips) / 2;
  }

  /**
   * @param {number} y
   * @returns {number} Its pixel in the first strip.
   */
  pixelY(y) {
    return (y - this.center.y) * this.scale + this.height / this.strips / 2;
  }

  /**
   * @param {Cell} point
   * @returns {Pixel}
   */
  pixel(point) {
    const x = this.pixelX(point.x);
    const strip = clamp(Math.floor(x / this.width), 0, this.strips - 1);
    return {
      x: x - strip * this.width,
      y: this.pixelY(point.y) + (strip * this.height) / this.strips,
    };
  }

  /**
   * @param {Pixel} pixel
   * @returns {Cell} The point under it, which may lie between cells.
   */
  point({ x, y }) {
    const strip = clamp(Math.floor((y * this.strips) / this.height), 0, this.strips - 1);
    return {
      x: (x + strip * this.width - this.pixelX(0)) / this.scale,
      y: (y - (strip * this.height) / this.strips - this.pixelY(0)) / this.scale,
    };
  }

  /**
   * @param {number} index
   * @returns {Camera} One that sees this strip alone.
   */
  strip(index) {
    const { width, scale, strips } = this;
    const center = { ...this.center };
    center.x += ((index - (strips - 1) / 2) * width) / scale;
    return Object.assign(new Camera(this.bounds), {
      width,
      height: this.height / strips,
      scale,
      center,
    });
  }

  /** @returns {Box} The cells that are at least partly on the canvas. */
  visible() {
    const min = this.point({ x: 0, y: 0 });
    const max = this.point({ x: this.width, y: this.height });
    const [left, top] = [Math.floor(min.x), Math.floor(min.y)];
    return { left, top, right: Math.ceil(max.x), bottom: Math.ceil(max.y) };
  }

  /**
   * @param {Box} box
   * @returns {boolean} Whether all of it is on the canvas.
   */
  shows({ left, top, right, bottom }) {
    const view = this.visible();
    return view.left < left && view.top < top && right < view.right && bottom < view.bottom;
  }

  /**
   * @param {Box} box
   * @returns {number} The largest scale at which all of it can be seen.
   */
  scaleFor({ left, top, right, bottom }) {
    const { width, height, ribbon } = this;
    /** @type {(strips: number) => number} */
    const across = (strips) => Math.max(width * strips - MARGIN, 1) / (right - left + 1);
    let best = Math.min(across(1), Math.max(height - MARGIN, 1) / (bottom - top + 1));
    for (let strips = 2; ribbon && strips <= MOST_STRIPS; strips++) {
      const down = (height / strips - STRIP_GAP) / (ribbon.bottom - ribbon.top + 1);
      best = Math.max(best, Math.min(across(strips), down));
    }
    return best;
  }

  /**
   * @param {Box} box
   * @param {number} largest The largest scale to use.
   */
  fit(box, largest) {
    this.rescale(Math.min(this.scaleFor(box), largest));
    this.center = { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };
    // The middle of an even number of strips is a cut.
    const isShort = (box.right - box.left + 1) * this.scale < this.width;
    this.pan(isShort && this.strips % 2 === 0 ? -this.width / 2 : 0, 0);
  }

  /** @param {number} scale */
  rescale(scale) {
    const { ribbon } = this;
    this.scale = scale;
    this.strips = 1;
    if (!ribbon) return;
    const possible = this.height / ((ribbon.bottom - ribbon.top + 1) * scale + STRIP_GAP);
    const needed = ((ribbon.right - ribbon.left + 1) * scale + MARGIN) / this.width;
    const strips = Math.min(Math.floor(possible + 1e-6), Math.ceil(needed - 1e-6));
    this.strips = clamp(strips, 1, MOST_STRIPS);
  }

  /**
   * Drags the board by some pixels, but never out of sight.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const { center, scale, ribbon, bounds } = this;
    if (ribbon && this.strips > 1) {
      const half = (this.width * this.strips - MARGIN) / 2 / scale - 0.5;
      center.x = clamp(center.x - dx / scale, ribbon.left + half, ribbon.right - half);
      center.y = (ribbon.top + ribbon.bottom) / 2;
    } else {
      const reach = { x: this.width / 3 / scale, y: this.height / 3 / scale };
      center.x = clamp(center.x - dx / scale, bounds.left - reach.x, bounds.right + reach.x);
      center.y = clamp(center.y - dy / scale, bounds.top - reach.y, bounds.bottom + reach.y);
    }
  }

  /**
   * @param {number} factor
   * @param {Pixel} [fixed] The pixel that stays in place.
   */
  zoom(factor, fixed = { x: this.width / 2, y: this.height / 2 }) {
    const point = this.point(fixed);
    const smallest = Math.min(this.scaleFor(this.bounds) / 2, 8, this.scale);
    this.rescale(clamp(this.scale * factor, smallest, LARGEST_CELL));
    const there = this.point(fixed);
    this.pan((there.x - point.x) * this.scale, (there.y - point.y) * this.scale);
  }
}

/**
 * @param {number} value
 * @param {number} least It wins if it is more than `most`.
 * @param {number} most
 * @returns {number}
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}
