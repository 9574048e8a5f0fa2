// Draws the stones in view, in one of two levels of detail.
//
// Up to a few thousand stones are copied from ready-made sprites. More than that, or tiny ones, are
// written straight into a pixel buffer, and far out only a sample of them.

import { contains } from "./board.js";
import { channels } from "./theme.js";

/** @import { Board } from "./board.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Data, Look } from "./data.js" */
/** @import { Theme } from "./theme.js" */

const MOST_SPRITES = 6000;
/** About how many stones a sample of the whole board has. */
const MOST_PIXELS = 100_000;
/** The smallest cell, in pixels, in which a stone's letter can be read. */
const LETTERED_CELL = 22;

export class StonePainter {
  /**
   * @param {Board} board
   * @param {Data["looks"]} looks
   * @param {Uint8Array} scenery Not 0 for each stone that stays in the background.
   */
  constructor(board, looks, scenery) {
    this.board = board;
    this.given = looks;
    this.scenery = scenery.map(Math.sign);
    /** The other stones, if there is any scenery. */
    this.movers = scenery.some(Boolean) ? [...scenery.keys()].filter((it) => !scenery[it]) : null;
    this.hideScenery = false;
    /** @type {Look[]} Each color's plain look, then its subdued one. */
    this.looks = [];
    /** The pixel of each look. */
    this.pixels = new Uint32Array(2 * 26);
    /** @type {Map<number, OffscreenCanvas>} */
    this.sprites = new Map();
    this.spriteSize = 0;
    this.layer = new OffscreenCanvas(1, 1);
    this.image = new ImageData(1, 1);
  }

  /** @param {Theme} theme */
  restyle(theme) {
    const bytes = new Uint8Array(this.pixels.buffer);
    for (const [letter, pair] of Object.entries(this.given)) {
      theme.looks(pair).forEach((look, subdued) => {
        const index = 2 * (letter.charCodeAt(0) - 65) + subdued;
        this.looks[index] = look;
        bytes.set([...channels(theme.dot(look, subdued === 1)), 255], 4 * index);
      });
    }
    this.sprites.clear();
  }

  /**
   * @param {number} stone
   * @returns {boolean} Whether the reader has not hidden it.
   */
  shows(stone) {
    return !(this.hideScenery && this.scenery[stone]);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   */
  draw(context, camera) {
    const { board } = this;
    /** @type {number[]} */
    const few = [];
    if (this.hideScenery && this.movers) {
      const view = camera.visible();
      for (const stone of this.movers) {
        if (board.holds(stone) && contains(view, board.cell(stone))) few.push(stone);
      }
    } else {
      board.findByRows(camera.visible(), (stone) => few.push(stone) > MOST_SPRITES);
    }
    const isCrowded = few.length > MOST_SPRITES || (camera.scale < 3 && few.length > 1000);
    if (isCrowded) this.drawPixels(context, camera);
    else this.drawSprites(context, camera, few);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {number[]} stones
   */
  drawSprites(context, camera, stones) {
    // A handful of stones far apart must still be seen.
    const cell = Math.max(camera.scale, this.board.count > 40 ? 4 : 10);
    const { a: ratio, f: top } = context.getTransform();
    const size = Math.round(cell * ratio);
    if (size !== this.spriteSize) this.sprites.clear();
    this.spriteSize = size;
    context.save();
    context.resetTransform();
    for (const stone of stones) {
      const index = 2 * this.board.colors[stone] + this.scenery[stone];
      const sprite = this.sprites.get(index) ?? this.sprite(stone, size, cell >= LETTERED_CELL);
      this.sprites.set(index, sprite);
      const x = camera.pixelX(this.board.xs[stone]) * ratio - size / 2;
      const y = camera.pixelY(this.board.ys[stone]) * ratio + top - size / 2;
      context.drawImage(sprite, Math.round(x), Math.round(y));
    }
    context.restore();
  }

  /**
   * @param {number} stone
   * @param {number} size In device pixels.
   * @param {boolean} lettered
   * @returns {OffscreenCanvas}
   */
  sprite(stone, size, lettered) {
    const sprite = new OffscreenCanvas(size, size);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (sprite.getContext("2d"));
    const [letter, subdued] = [this.board.letter(stone), this.scenery[stone]];
    const { outline, fill, edge, ink } = this.looks[2 * this.board.colors[stone] + subdued];
    const scale = (size / 20) * (subdued ? 0.72 : 1);
    const path = new Path2D(outline);
    pen.setTransform(scale, 0, 0, scale, size / 2, size / 2);
    Object.assign(pen, { fillStyle: fill, strokeStyle: edge, lineJoin: "round" });
    pen.lineWidth = size < 8 ? 2 : 1;
    pen.fill(path);
    pen.stroke(path);
    if (lettered && !subdued) {
      Object.assign(pen, { fillStyle: ink, font: "bold 9px sans-serif", textAlign: "center" });
      pen.fillText(letter, 0, 3.2);
    }
    return sprite;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   */
  drawPixels(context, camera) {
    const [width, height] = [Math.ceil(camera.width), Math.ceil(camera.height)];
    if (this.image.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      this.layer = new OffscreenCanvas(width, height);
    }
    const buffer = new Uint32Array(this.image.data.buffer).fill(0);
    const { board, scenery, pixels } = this;
    const { xs, ys, colors } = board;
    const { scale } = camera;
    const [originX, originY] = [camera.pixelX(0), camera.pixelY(0)];
    /** @type {(stone: number, size: number) => void} */
    const plot = (stone, size) => {
      const left = Math.round(originX + xs[stone] * scale - size / 2);
      const top = Math.round(originY + ys[stone] * scale - size / 2);
      const pixel = pixels[2 * colors[stone] + scenery[stone]];
      const [right, bottom] = [Math.min(left + size, width), Math.min(top + size, height)];
      for (let y = Math.max(top, 0); y < bottom; y++) {
        for (let x = Math.max(left, 0); x < right; x++) buffer[y * width + x] = pixel;
      }
    };
    const size = Math.max(this.movers ? 1 : 2, Math.floor(scale * (this.movers ? 0.6 : 0.9)));
    // Where walls are only a few pixels apart, they must fade so as not to drown the rest.
    const opacity = Math.round(255 * Math.min(1, 0.2 + scale / 3));
    const bytes = new Uint8Array(pixels.buffer);
    for (let look = 1; look < pixels.length; look += 2) bytes[4 * look + 3] = opacity;
    if (!this.hideScenery) this.sample(camera, (stone) => plot(stone, size));
    for (const stone of this.movers ?? []) {
      if (board.holds(stone)) plot(stone, Math.max(2, Math.round(scale)));
    }
    this.layer.getContext("2d")?.putImageData(this.image, 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.layer, 0, 0);
  }

  /**
   * Visits the stones in view or, where very many share each pixel, an even sample of them.
   * @param {Camera} camera
   * @param {(stone: number) => void} visit
   */
  sample(camera, visit) {
    const { board } = this;
    const view = camera.visible();
    const [first, end] = [board.rows.seek(view.top, 0), board.rows.seek(view.bottom + 1, 0)];
    const stride = Math.floor(Math.min(2 / camera.scale, board.count / MOST_PIXELS));
    if (stride < 2 || camera.scale > 0.7) {
      board.findByRows(view, visit);
      return;
    }
    // The sample must not change as the view moves, or the picture would flicker.
    for (let stone = first - (first % stride); stone < end; stone += stride) {
      if (board.holds(stone)) visit(stone);
    }
  }
}
