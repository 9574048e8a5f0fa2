// Draws the stones in view, in one of two levels of detail.
//
// Up to a few thousand stones are copied from ready-made sprites. More than that, or tiny ones, are
// written straight into a pixel buffer, and far out only a sample of them.

/** @import { Board } from "./board.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Data, Look } from "./data.js" */

const MOST_SPRITES = 6000;
/** About how many stones a sample of the whole board has. */
const MOST_PIXELS = 100_000;
/** The smallest cell, in pixels, in which a stone's letter can be read. */
const LETTERED_CELL = 22;

export class StonePainter {
  /**
   * @param {Board} board
   * @param {Data["looks"]} looks
   * @param {number[] | undefined} movers The stones that are no barriers, if there are barriers.
   */
  constructor(board, looks, movers) {
    this.board = board;
    this.looks = looks;
    this.movers = movers;
    /** 1 for each barrier. */
    this.barriers = new Uint8Array(board.count).fill(movers ? 1 : 0);
    for (const stone of movers ?? []) this.barriers[stone] = 0;
    this.hideBarriers = false;
    /** @type {Map<number, OffscreenCanvas>} */
    this.sprites = new Map();
    this.spriteSize = 0;
    this.layer = new OffscreenCanvas(1, 1);
    this.image = new ImageData(1, 1);
    /** The pixel of each look: a color's plain one, then its subdued one. */
    this.pixels = new Uint32Array(2 * 26);
    const bytes = new Uint8Array(this.pixels.buffer);
    for (const [letter, pair] of Object.entries(looks)) {
      pair.forEach(({ fill, edge }, subdued) => {
        const css = subdued || fill === "#ffffff" ? edge : fill;
        const channels = [1, 3, 5].map((at) => parseInt(css.slice(at, at + 2), 16));
        bytes.set([...channels, 255], 4 * (2 * (letter.charCodeAt(0) - 65) + subdued));
      });
    }
  }

  /**
   * @param {number} stone
   * @returns {boolean} Whether the reader has not hidden it.
   */
  shows(stone) {
    return !(this.hideBarriers && this.barriers[stone]);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   */
  draw(context, camera) {
    const { board } = this;
    /** @type {number[]} */
    const few = [];
    if (this.hideBarriers && this.movers) {
      const { left, top, right, bottom } = camera.visible();
      for (const stone of this.movers) {
        const { x, y } = board.cell(stone);
        if (board.holds(stone) && x >= left && x <= right && y >= top && y <= bottom)
          few.push(stone);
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
    const cell = Math.max(camera.scale, this.movers ? 5 : 10);
    const size = Math.round(cell * devicePixelRatio);
    if (size !== this.spriteSize) this.sprites.clear();
    this.spriteSize = size;
    context.save();
    context.resetTransform();
    for (const stone of stones) {
      const index = 2 * this.board.colors[stone] + this.barriers[stone];
      const sprite = this.sprites.get(index) ?? this.sprite(stone, size, cell >= LETTERED_CELL);
      this.sprites.set(index, sprite);
      const x = camera.pixelX(this.board.xs[stone]) * devicePixelRatio - size / 2;
      const y = camera.pixelY(this.board.ys[stone]) * devicePixelRatio - size / 2;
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
    const [letter, subdued] = [this.board.letter(stone), this.barriers[stone]];
    /** @type {Look} */
    const { outline, fill, edge, ink } = this.looks[letter][subdued];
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
    const { board, barriers, pixels } = this;
    const { xs, ys, colors } = board;
    const { scale } = camera;
    const [originX, originY] = [camera.pixelX(0), camera.pixelY(0)];
    /** @type {(stone: number, size: number) => void} */
    const plot = (stone, size) => {
      const left = Math.round(originX + xs[stone] * scale - size / 2);
      const top = Math.round(originY + ys[stone] * scale - size / 2);
      const pixel = pixels[2 * colors[stone] + barriers[stone]];
      const [right, bottom] = [Math.min(left + size, width), Math.min(top + size, height)];
      for (let y = Math.max(top, 0); y < bottom; y++) {
        for (let x = Math.max(left, 0); x < right; x++) buffer[y * width + x] = pixel;
      }
    };
    const size = Math.max(1, Math.floor(scale * (this.movers ? 0.6 : 0.9)));
    // Where walls are only a few pixels apart, they must fade so as not to drown the rest.
    const opacity = Math.round(255 * Math.min(1, 0.2 + scale / 3));
    const bytes = new Uint8Array(pixels.buffer);
    for (let look = 1; look < pixels.length; look += 2) bytes[4 * look + 3] = opacity;
    if (!this.hideBarriers) this.sample(camera, (stone) => plot(stone, size));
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
