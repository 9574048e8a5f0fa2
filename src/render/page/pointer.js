// Mouse, pen and touch on the canvas: a press that stays put is a tap, a drag pans, and the wheel
// or two fingers zoom.

/** @import { Camera, Pixel } from "./camera.js" */

/**
 * @typedef {object} PointerHandlers
 * @property {(pixel: Pixel, isFinger: boolean) => void} tap
 * @property {(pixel: Pixel | null) => void} hover Gets null when the pointer leaves.
 * @property {() => void} moved Called after the camera has changed.
 */

/** How many pixels a press may wander and still be a tap. */
const TAP_SLACK = 12;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 * @param {PointerHandlers} handlers
 * @param {AbortSignal} signal
 */
export function watchPointer(canvas, camera, { tap, hover, moved }, signal) {
  /** @type {Map<number, Pixel>} */
  const pressed = new Map();
  let dragging = false;

  /** @type {(event: MouseEvent) => Pixel} */
  const pixelOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  /** @type {(a: Pixel, b: Pixel) => number} */
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

  /**
   * @template {keyof HTMLElementEventMap} K
   * @param {K} type
   * @param {(event: HTMLElementEventMap[K]) => void} listener
   */
  const on = (type, listener) =>
    canvas.addEventListener(type, listener, { signal, passive: false });

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    dragging = pressed.size > 1;
  });
  on("pointermove", (event) => {
    const [before, now] = [pressed.get(event.pointerId), pixelOf(event)];
    if (!before) return hover(now);
    dragging ||= distance(before, now) > TAP_SLACK;
    if (!dragging) return;
    const other = [...pressed.values()].find((pixel) => pixel !== before);
    if (other) camera.zoom(distance(now, other) / Math.max(distance(before, other), 1), other);
    else camera.pan(now.x - before.x, now.y - before.y);
    pressed.set(event.pointerId, now);
    moved();
  });
  on("pointerup", (event) => {
    const start = pressed.get(event.pointerId);
    pressed.delete(event.pointerId);
    if (start && !dragging) tap(start, event.pointerType === "touch");
  });
  on("pointercancel", (event) => pressed.delete(event.pointerId));
  on("pointerleave", (event) => {
    if (event.pointerType !== "touch") hover(null);
  });
  on("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    camera.zoom(Math.exp((-event.deltaY * pixels) / 400), pixelOf(event));
    moved();
  });
}
