// Makes pages with the real command, and opens them in the Chromium on PATH.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const EXAMPLE = path.join(ROOT, "examples/paper.cnf");
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

const COMMAND = path.resolve(process.env.BOXOFF ?? path.join(ROOT, "target/debug/boxoff"));
const FOLDER = fs.mkdtempSync(path.join(os.tmpdir(), "boxoff-"));
process.on("exit", () => fs.rmSync(FOLDER, { recursive: true, force: true }));

/** The path of a scratch file, which is written if `content` is given. */
export function file(name, content) {
  const place = path.join(FOLDER, name);
  if (content !== undefined) fs.writeFileSync(place, content);
  return place;
}

/** Runs boxoff in the scratch folder, asserts one of the exit codes, and returns its output. */
export function run(args, codes = [0]) {
  const result = spawnSync(COMMAND, args, { cwd: FOLDER, encoding: "utf8", maxBuffer: 1 << 30 });
  assert.ifError(result.error);
  assert.ok(
    codes.includes(result.status),
    `boxoff ${args.join(" ")}: ${result.stderr}${result.stdout}`,
  );
  return result.stdout;
}

/** Renders a page, and returns its path. */
export function render(...args) {
  run(["render", ...args, "-o", "page.html"]);
  return file("page.html");
}

export function launch() {
  const onPath = process.env.PATH.split(path.delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find((place) => fs.existsSync(place));
  assert.ok(executablePath, "put chromium on PATH, or set CHROMIUM");
  const offline = ["background-networking", "component-update", "sync", "quic", "gpu"];
  const args = ["--no-first-run", ...offline.map((feature) => `--disable-${feature}`)];
  return chromium.launch({ executablePath, args });
}

/** Runs `use` on a page, and fails on any console message, script error or request. */
export async function visit(browser, html, options, use) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...DESKTOP, ...options });
  try {
    const page = await context.newPage();
    const url = pathToFileURL(html).href;
    const faults = [];
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("request", (request) => request.url() === url || faults.push(request.url()));
    try {
      await page.goto(url);
      await page.waitForFunction(() => globalThis.boxoff);
      return await use(page);
    } finally {
      assert.deepEqual(faults, []);
    }
  } finally {
    await context.close();
  }
}

/** The coordinates of a cell's name. */
export function cell(name) {
  const [, letters, row] = name.match(/^([a-z]+)(\d+)$/);
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0);
  return { x: column - 1, y: row - 1 };
}

/** The moves of a moves file, as pairs of names. */
export function pairs(text) {
  return [...text.matchAll(/^([a-z]+\d+) ([a-z]+\d+)$/gm)].map(([, a, b]) => [a, b]);
}

/** Where a cell is in the window. */
export function locate(page, name) {
  return page.evaluate((at) => {
    const { x, y } = boxoff.view.camera.pixel(at);
    const { left, top } = boxoff.view.canvas.getBoundingClientRect();
    return [left + x, top + y];
  }, cell(name));
}

export async function click(page, ...names) {
  for (const name of names) await page.mouse.click(...(await locate(page, name)));
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Waits until an element's text matches. */
export function shows(page, id, pattern) {
  return page.locator(`#${id}`).filter({ hasText: pattern }).waitFor();
}

/** Saves the moves as a reader does, and returns the file's path. */
export async function save(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save moves")]);
  await download.saveAs(file("saved.txt"));
  return file("saved.txt");
}

/** The color of the canvas in the middle of a cell, once the next frame is drawn. */
export function colorAt(page, name) {
  return page.evaluate(async (at) => {
    await new Promise(requestAnimationFrame);
    const { x, y } = boxoff.view.camera.pixel(at);
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy.drawImage(boxoff.view.canvas, -Math.floor(x), -Math.floor(y));
    return [...copy.getImageData(0, 0, 1, 1).data].join();
  }, cell(name));
}
