// Plays the game's line by itself: step, play, speed and a slider.

import { button, byId, prefersStillness, setText } from "./dom.js";

/** @import { Table } from "./table.js" */

/** At normal speed, a long phase takes this many seconds. Moves without phases take longer. */
const PHASE_SECONDS = 5;
const GAME_SECONDS = 60;
const SLOWEST_MOVES_PER_SECOND = 3;

export class Player {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.game = table.game;
    /** The animation frame that is awaited, or 0 at rest. */
    this.frame = 0;
    this.speed = byId("speed", HTMLSelectElement);
    this.slider = byId("slider", HTMLInputElement);
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    this.back = button("back", () => this.go(this.game.made - 1));
    this.forward = button("forward", () => this.go(this.game.made + 1));
    this.toggle = button("play", () => (this.frame ? this.pause() : this.play()));
    table.addEventListener("change", () => this.show());
  }

  /**
   * Stops, and shows the position after `count` moves.
   * @param {number} count
   */
  go(count) {
    this.pause();
    this.game.seek(count);
    this.table.changed();
  }

  /** Shows the rest of the line: as a film, or at once for a reader who wants no motion. */
  finish() {
    const end = this.game.line.length;
    if (prefersStillness() || this.game.made === end) this.go(end);
    else this.play();
  }

  play() {
    const { game } = this;
    this.go(game.made === game.line.length ? 0 : game.made);
    /** @type {Map<number | undefined, number>} */
    const lengths = new Map();
    for (const { phase } of game.line) lengths.set(phase, (lengths.get(phase) ?? 0) + 1);
    let [then, owed] = [performance.now(), 0.5];
    const advance = () => {
      const now = performance.now();
      const { phase } = game.line[game.made];
      const seconds = phase === undefined ? GAME_SECONDS : PHASE_SECONDS;
      const rate = Math.max(SLOWEST_MOVES_PER_SECOND, (lengths.get(phase) ?? 0) / seconds);
      owed += (rate * Number(this.speed.value) * Math.min(now - then, 200)) / 1000;
      then = now;
      const before = game.made;
      // A fast phase must not rush through the start of a slow one.
      for (; owed >= 1 && game.made < game.line.length; owed--) {
        if (game.line[game.made].phase !== phase) break;
        game.seek(game.made + 1);
      }
      owed %= 1;
      this.frame = game.made < game.line.length ? requestAnimationFrame(advance) : 0;
      if (game.made !== before) this.table.changed();
    };
    if (game.line.length > 0) this.frame = requestAnimationFrame(advance);
    this.show();
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.show();
  }

  show() {
    const { made, line } = this.game;
    Object.assign(this.slider, { max: line.length, value: made });
    this.back.disabled = made === 0;
    this.forward.disabled = made === line.length;
    this.toggle.disabled = line.length === 0;
    setText("play", this.frame ? "Pause" : "Play");
    setText("progress", `${made.toLocaleString("en-US")} / ${line.length.toLocaleString("en-US")}`);
    // A screen reader waits for the film to end instead of reading out each frame.
    byId("status", HTMLElement).ariaBusy = String(this.frame !== 0);
  }
}
