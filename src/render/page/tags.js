// Text on the board. It keeps a legible size, so which tags have room depends on the scale.

import { overlap, union } from "./board.js";
import { clamp } from "./camera.js";

/** @import { Box } from "./board.js" */
/** @import { Tag } from "./data.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Theme } from "./theme.js" */

/**
 * @typedef {Tag & {x: number, y: number, width: number, crowding: number}} Placed
 * The point that its text touches, the text's width in ems, and the cell size in ems that its row of
 * tags needs.
 */

/** The pixels between a tag and its cells, and the height of a bracket. */
const TAG_GAP = 3;
const BRACKET = 4;
const SMALLEST_TEXT = 9;
/** The side of the squares in which the canvas is marked as taken. */
const PATCH = 64;

export class TagPainter {
  /**
   * @param {Tag[]} tags
   * @param {number} cellSize The scale from which on all tags have room.
   * @param {CanvasRenderingContext2D} context
   */
  constructor(tags, cellSize, context) {
    this.roomyScale = Math.min(cellSize * 0.85, 8);
    /** @type {Placed[]} Where tags compete for room, the earlier one wins. */
    this.tags = tags.map((tag) => {
      const { area, side, shift } = tag;
      context.font = font(tag, 100);
      return {
        ...tag,
        x: (area.left + area.right + side[0] * (area.right - area.left + 1)) / 2 + shift[0],
        y: (area.top + area.bottom + side[1] * (area.bottom - area.top + 1)) / 2 + shift[1],
        width: context.measureText(tag.text).width / 100,
        crowding: 0,
      };
    });
    this.tags.sort((a, b) => Number(b.isMajor) - Number(a.isMajor));
    /** @type {Map<string, Placed[]>} */
    const rows = new Map();
    for (const tag of this.tags.filter(({ side }) => side[1] !== 0)) {
      const key = [tag.y, tag.side[1], tag.isMajor].join();
      rows
        .set(key, rows.get(key) ?? [])
        .get(key)
        ?.push(tag);
    }
    for (const row of rows.values()) {
      const crowding = row
        .sort((a, b) => a.x - b.x)
        .slice(1)
        .map((tag, before) => ((tag.width + row[before].width) / 2 + 0.2) / (tag.x - row[before].x))
        .reduce((most, it) => Math.max(most, it), 0);
      for (const tag of row) tag.crowding = crowding;
    }
  }

  /**
   * @param {Box} box
   * @param {number} scale
   * @param {Placed[]} tags
   * @returns {Box} The box, grown to hold those tags that are shown at this scale.
   */
  around(box, scale, tags) {
    return tags
      .filter((tag) => tag.isMajor || scale >= this.roomyScale)
      .reduce((all, tag) => {
        const { left, top, right, bottom } = extent(tag, scale);
        const [x, y] = [tag.x, tag.y];
        return union(all, {
          left: x + left / scale + 0.5,
          top: y + top / scale + 0.5,
          right: x + right / scale - 0.5,
          bottom: y + bottom / scale - 0.5,
        });
      }, box);
  }

  /**
   * @param {Pen} pen
   * @param {Theme} theme
   * @param {Placed[]} favored These are shown whatever else is not.
   */
  draw(pen, theme, favored) {
    const { camera, context } = pen;
    const { scale } = camera;
    /** @type {Map<number, Box[]>} */
    const taken = new Map();
    for (const tag of favored.concat(this.tags)) {
      if (!tag.isMajor && scale < this.roomyScale) continue;
      const [x, y] = [camera.pixelX(tag.x), camera.pixelY(tag.y)];
      if (tag.hasBracket && tag.side[1] !== 0) bracket(pen, tag, theme);
      if (x < 0 || x > camera.width || y < -40 || y > camera.height + 40) continue;
      const { left, top, right, bottom, size, isUpright } = extent(tag, scale);
      // A centered text slides along its row rather than be cut off.
      const slid = tag.side[0] === 0 ? clamp(x, -left, camera.width - right) : x;
      const box = { left: slid + left, top: y + top, right: slid + right, bottom: y + bottom };
      if (!claim(taken, box)) continue;
      context.font = font(tag, size);
      const middle = { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };
      const paint = { fill: tag.isMajor ? theme.ink : theme.muted, stroke: theme.paper };
      pen.text(tag.text, middle, paint, isUpright);
    }
  }
}

/**
 * @param {Tag} tag
 * @param {number} size
 * @returns {string}
 */
function font({ isMajor }, size) {
  return `${isMajor ? "bold " : ""}${size}px sans-serif`;
}

/**
 * @param {Placed} tag
 * @param {number} scale
 * @returns {Box & {size: number, isUpright: boolean}} Its text, in pixels from its point.
 */
function extent({ side, width, crowding, isMajor, hasBracket }, scale) {
  const usual = Math.min(8.8 + scale / 6, 14) + (isMajor ? 2.5 : 0);
  // A crowded row first shrinks a little.
  const isUpright = scale / crowding < SMALLEST_TEXT && width > 1;
  const size = isUpright ? usual : clamp(scale / crowding, SMALLEST_TEXT, usual);
  const [across, down] = isUpright ? [0.8, width] : [width, 0.8];
  const x = side[0] * ((across * size) / 2 + TAG_GAP);
  const y = side[1] * ((down * size) / 2 + TAG_GAP + (hasBracket ? BRACKET + 2 : 0));
  const [dx, dy] = [(across * size) / 2, (down * size) / 2];
  return { left: x - dx, top: y - dy, right: x + dx, bottom: y + dy, size, isUpright };
}

/**
 * @param {Pen} pen
 * @param {Placed} tag
 * @param {Theme} theme
 */
function bracket(pen, { area, side, y }, theme) {
  const { camera, context } = pen;
  const [left, right] = [camera.pixelX(area.left - 0.4), camera.pixelX(area.right + 0.4)];
  if (right < 0 || left > camera.width || right - left < 6) return;
  const [near, far] = [1, 1 + BRACKET].map((pixels) => camera.pixelY(y) + side[1] * pixels);
  pen.paint({ stroke: theme.wire }, () => {
    context.moveTo(left, near);
    context.lineTo(left, far);
    context.lineTo(right, far);
    context.lineTo(right, near);
  });
}

/**
 * Takes a box of the canvas, if it is free.
 * @param {Map<number, Box[]>} taken The boxes that touch each patch.
 * @param {Box} box
 * @returns {boolean}
 */
function claim(taken, box) {
  const patches = [];
  for (let y = Math.floor(box.top / PATCH); y * PATCH <= box.bottom; y++) {
    for (let x = Math.floor(box.left / PATCH); x * PATCH <= box.right; x++)
      patches.push(y * 4096 + x);
  }
  if (patches.some((patch) => taken.get(patch)?.some((other) => overlap(box, other)))) return false;
  for (const patch of patches) taken.set(patch, [...(taken.get(patch) ?? []), box]);
  return true;
}
