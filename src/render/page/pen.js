// Lines, boxes and words on the canvas, given in cells.

/** @import { Box, Cell } from "./board.js" */
/** @import { Camera } from "./camera.js" */

/** @typedef {{stroke?: string, fill?: string, width?: number, dash?: number[]}} Paint */

/** How far past the canvas, in pixels, shapes are cut off. A huge dashed one would take long. */
const OVERSHOOT = 40;

export class Pen {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   */
  constructor(context, camera) {
    this.context = context;
    this.camera = camera;
  }

  /**
   * Paints what `trace` adds to a fresh path.
   * @param {Paint} paint
   * @param {() => void} trace
   */
  paint({ stroke, fill, width = 1, dash = [] }, trace) {
    const { context } = this;
    context.beginPath();
    trace();
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      Object.assign(context, { strokeStyle: stroke, lineWidth: width });
      context.setLineDash(dash);
      context.stroke();
    }
  }

  /**
   * @param {Box} box
   * @param {number} [pad] Pixels to add on each side.
   * @param {number} [radius]
   */
  box({ left, top, right, bottom }, pad = 0, radius = 0) {
    const { camera } = this;
    const x = Math.max(camera.pixelX(left - 0.5) - pad, -OVERSHOOT);
    const y = Math.max(camera.pixelY(top - 0.5) - pad, -OVERSHOOT);
    const width = Math.min(camera.pixelX(right + 0.5) + pad, camera.width + OVERSHOOT) - x;
    const height = Math.min(camera.pixelY(bottom + 0.5) + pad, camera.height + OVERSHOOT) - y;
    if (width > 0 && height > 0) this.context.roundRect(x, y, width, height, radius);
  }

  /**
   * A square around a cell, large enough to be seen at any scale.
   * @param {Cell} cell
   * @param {number} [pad]
   */
  ring({ x, y }, pad = 0) {
    const size = Math.max(this.camera.scale, 12);
    const box = { left: x, top: y, right: x, bottom: y };
    this.box(box, pad + (size - this.camera.scale) / 2, size / 5);
  }

  /**
   * @param {Cell} from
   * @param {Cell} to
   * @param {number} [bow] How many cells it bends: to the west in a column, else south.
   */
  line(from, to, bow = 0) {
    const { camera, context } = this;
    const [a, b] = [camera.pixel(from), camera.pixel(to)];
    const pull = (bow * camera.scale) / 0.75;
    context.moveTo(a.x, a.y);
    if (bow === 0) context.lineTo(b.x, b.y);
    else if (a.x === b.x) context.bezierCurveTo(a.x - pull, a.y, b.x - pull, b.y, b.x, b.y);
    else context.bezierCurveTo(a.x, a.y + pull, b.x, b.y + pull, b.x, b.y);
  }

  /**
   * The lines through `box` that lie `step` cells apart, from its top left corner on.
   * @param {Box} box
   * @param {number} step
   */
  lattice({ left, top, right, bottom }, step) {
    const view = this.camera.visible();
    /** @type {(from: number, seen: number) => number} */
    const first = (from, seen) => from + Math.max(0, Math.floor((seen - from) / step)) * step;
    const [startX, endX] = [first(left, view.left), Math.min(right, view.right + 1)];
    const [startY, endY] = [first(top, view.top), Math.min(bottom, view.bottom + 1)];
    for (let x = startX; x <= endX; x += step) this.line({ x, y: startY }, { x, y: endY });
    for (let y = startY; y <= endY; y += step) this.line({ x: startX, y }, { x: endX, y });
  }

  /**
   * Writes in the context's font, with a white rim.
   * @param {string} text
   * @param {Cell} point
   * @param {string} color
   * @param {CanvasTextAlign} align
   */
  text(text, point, color, align) {
    const { context } = this;
    const { x, y } = this.camera.pixel(point);
    Object.assign(context, { fillStyle: color, strokeStyle: "#fff", lineWidth: 3 });
    Object.assign(context, { textAlign: align, textBaseline: "middle" });
    context.setLineDash([]);
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
}
