// Which part of the board the canvas shows. Cell (x, y) is centered on the point (x, y).

/** @import { Box, Cell } from "./board.js" */

/** @typedef {{x: number, y: number}} Pixel In CSS pixels from the canvas's top left corner. */

const LARGEST_CELL = 96;

export class Camera {
  /** @param {Box} bounds The whole board. */
  constructor(bounds) {
    this.bounds = bounds;
    this.width = 1;
    this.height = 1;
    /** Pixels per cell. */
    this.scale = 1;
    /** The point in the middle of the canvas. */
    this.center = { x: 0, y: 0 };
  }

  /**
   * @param {number} x
   * @returns {number}
   */
  pixelX(x) {
    return (x - this.center.x) * this.scale + this.width / 2;
  }

  /**
   * @param {number} y
   * @returns {number}
   */
  pixelY(y) {
    return (y - this.center.y) * this.scale + this.height / 2;
  }

  /**
   * @param {Cell} point
   * @returns {Pixel}
   */
  pixel({ x, y }) {
    return { x: this.pixelX(x), y: this.pixelY(y) };
  }

  /**
   * @param {Pixel} pixel
   * @returns {Cell} The point under it, which may lie between cells.
   */
  point({ x, y }) {
    return {
      x: (x - this.width / 2) / this.scale + this.center.x,
      y: (y - this.height / 2) / this.scale + this.center.y,
    };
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
   * @returns {number} The scale at which it fills the canvas, less a margin.
   */
  scaleFor({ left, top, right, bottom }) {
    const margin = Math.min(48, this.width / 8, this.height / 8);
    const across = (this.width - margin) / (right - left + 1);
    return Math.min(across, (this.height - margin) / (bottom - top + 1));
  }

  /**
   * @param {Box} box
   * @param {number} [largest] The largest scale to use.
   */
  fit(box, largest = 72) {
    this.scale = Math.min(this.scaleFor(box), largest);
    this.center = { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };
  }

  /**
   * Drags the board by some pixels, but never out of sight.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const { left, top, right, bottom } = this.bounds;
    this.center.x = Math.max(left, Math.min(this.center.x - dx / this.scale, right));
    this.center.y = Math.max(top, Math.min(this.center.y - dy / this.scale, bottom));
  }

  /**
   * @param {number} factor
   * @param {Pixel} [fixed] The pixel that stays in place.
   */
  zoom(factor, fixed = { x: this.width / 2, y: this.height / 2 }) {
    const point = this.point(fixed);
    const smallest = Math.min(this.scaleFor(this.bounds) / 2, 8);
    this.scale = Math.max(smallest, Math.min(this.scale * factor, LARGEST_CELL));
    this.pan(fixed.x - this.pixelX(point.x), fixed.y - this.pixelY(point.y));
  }

  /**
   * Centers a cell if it is out of sight.
   * @param {Cell} cell
   * @returns {boolean} Whether it was.
   */
  reveal(cell) {
    const { x, y } = this.pixel(cell);
    const rim = this.scale / 2;
    const isOut = x < rim || x > this.width - rim || y < rim || y > this.height - rim;
    if (isOut) this.center = { ...cell };
    return isOut;
  }
}
