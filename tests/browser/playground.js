// What the tests of the playground share.

import fs from "node:fs";
import { click, press, save, shows } from "./support.js";

export const box = (page, name) => page.getByRole("textbox", { name, exact: true });
export const menu = (page, name) => page.getByRole("combobox", { name, exact: true });
export const saved = async (page, button) => fs.readFileSync(await save(page, button), "utf8");

/** Waits until the engine has answered, and its board is on show. */
export function settled(page) {
  return page.locator("#source[aria-busy=false]").waitFor();
}

export async function type(page, name, text) {
  await box(page, name).fill(text);
  await settled(page);
}

/** Asks for a hint, and returns its two cells. */
export async function hint(page) {
  await press(page, "Hint");
  await shows(page, "message", /^Hint: take/);
  return [...(await page.textContent("#message")).matchAll(/ on ([a-z]+\d+)/g)].map((it) => it[1]);
}

export async function followHints(page, choose = click) {
  while (!(await page.textContent("#count")).startsWith("0 "))
    await choose(page, ...(await hint(page)));
}
