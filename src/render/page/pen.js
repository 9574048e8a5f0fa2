// Lines, boxes and words on the canvas, given in cells.

/** @import { Box, Cell } from "./board.js" */
/** @import { Camera, Pixel } from "./camera.js" */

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
   * The borders of the cells of a box.
   * @param {Box} box
   */
  lattice(box) {
    const view = this.camera.visible();
    const [left, right] = [
      Math.max(box.left, view.left) - 0.5,
      Math.min(box.right, view.right) + 0.5,
    ];
    const [top, bottom] = [
      Math.max(box.top, view.top) - 0.5,
      Math.min(box.bottom, view.bottom) + 0.5,
    ];
    for (let x = left; x <= right; x++) this.line({ x, y: top }, { x, y: bottom });
    for (let y = top; y <= bottom; y++) this.line({ x: left, y }, { x: right, y });
  }

  /**
   * Writes in the context's font, with a rim that keeps it clear of lines.
   * @param {string} text
   * @param {Pixel} middle
   * @param {{fill: string, stroke: string}} paint
   * @param {boolean} [isUpright] Whether it reads upward.
   */
  text(text, { x, y }, { fill, stroke }, isUpright = false) {
    const { context } = this;
    context.save();
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: 3 });
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    context.setLineDash([]);
    context.translate(x, y);
    if (isUpright) context.rotate(-Math.PI / 2);
    context.strokeText(text, 0, 0);
    context.fillText(text, 0, 0);
    context.restore();
  }
}
