// The canvas's colors. They come from the style sheet, so they follow light and dark mode.

/** @import { Look } from "./data.js" */

export const DARK_MODE = "(prefers-color-scheme: dark)";

/**
 * @param {string} color As #rrggbb.
 * @returns {number[]}
 */
export function channels(color) {
  return [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
}

/**
 * @param {string} from
 * @param {string} to
 * @param {number} share
 * @returns {string} The color that lies this share of the way.
 */
function mixed(from, to, share) {
  const ends = channels(to);
  const levels = channels(from).map((level, at) => Math.round(level + (ends[at] - level) * share));
  return "#" + levels.map((level) => level.toString(16).padStart(2, "0")).join("");
}

export class Theme {
  constructor() {
    const style = getComputedStyle(document.documentElement);
    /** @type {(name: string) => string} */
    const color = (name) => style.getPropertyValue(`--${name}`);
    this.isDark = matchMedia(DARK_MODE).matches;
    this.paper = color("paper");
    this.ink = color("ink");
    this.muted = color("muted");
    this.faint = color("faint");
    this.wire = color("wire");
    this.signal = color("signal");
    /** For what the reader has chosen or points at. */
    this.accent = color("accent");
    this.alarm = color("alarm");
  }

  /**
   * The palette is made for white paper. In the dark a stone keeps its color, and gets a light edge.
   * @param {[plain: Look, subdued: Look]} pair
   * @returns {Look[]}
   */
  looks(pair) {
    if (!this.isDark) return pair;
    const [plain] = pair;
    const edge = mixed(plain.fill, this.ink, 0.55);
    const faded = {
      fill: mixed(plain.fill, this.paper, 0.62),
      edge: mixed(edge, this.paper, 0.45),
    };
    return [
      { ...plain, edge },
      { ...plain, ...faded },
    ];
  }

  /**
   * @param {Look} look
   * @param {boolean} isSubdued
   * @returns {string} The one color of a stone that is too small for an edge.
   */
  dot({ fill, edge }, isSubdued) {
    const paper = channels(this.paper);
    const isLost = channels(fill).every((level, at) => Math.abs(level - paper[at]) < 64);
    return isSubdued || isLost ? edge : fill;
  }

  /**
   * @param {string} color A pale background.
   * @returns {string}
   */
  tint(color) {
    return this.isDark ? `oklch(from ${color} 0.285 calc(c * 2) h)` : color;
  }
}
