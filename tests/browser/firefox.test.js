// A smoke test in a stock Firefox, which Puppeteer can drive and Playwright cannot.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import {
  EXAMPLE,
  PATIENCE,
  file,
  locate,
  opened,
  playground,
  program,
  queue,
  render,
  run,
  state,
} from "./support.js";

const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: program("FIREFOX", ["firefox-esr", "firefox"]),
  timeout: PATIENCE,
  extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": file("") },
});
after(() => browser.close());

async function visit(html, use) {
  const page = await browser.newPage();
  const faults = [];
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => faults.push(error));
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(pathToFileURL(html).href);
  await opened(page);
  await use(page);
  assert.deepEqual(faults, []);
}

function shows(page, id, text) {
  const has = (id, text) => document.getElementById(id).textContent.startsWith(text);
  return page.waitForFunction(has, {}, id, text);
}

test("Firefox: play, reload, set values and save", () =>
  visit(render("--formula", EXAMPLE, ...queue(5)), async (page) => {
    for (const name of ["j3", "k11"]) await page.mouse.click(...(await locate(page, name)));
    await shows(page, "count", "18 stones");
    await page.reload();
    await opened(page);
    assert.deepEqual((await state(page)).values, ["x1 true"]);
    await page.click("[aria-label='x2 false']");
    await shows(page, "phase", "Stalled");
    await page.click("[aria-label='x2 true']");
    await shows(page, "phase", "Cleared");
    await page.click("#save");
    const saved = file("moves.txt");
    for (let waited = 0; !fs.statSync(saved, { throwIfNoEntry: false })?.size; waited += 50) {
      assert.ok(waited < PATIENCE, "no file was saved");
      await setTimeout(50);
    }
    run(["check", file("board.txt", run(["reduce", EXAMPLE, ...queue(5)])), saved]);
  }));

test("Firefox: the playground follows a formula, deals and gives a hint", () =>
  visit(playground(), async (page) => {
    await page.click("textarea");
    await page.keyboard.press("End");
    await page.keyboard.type(" & z");
    await shows(page, "variables", "xtruefalseytruefalsez");
    await page.click("#deal-tab");
    await shows(page, "count", "48 stones");
    await page.click("#hint");
    await shows(page, "message", "Hint: take");
  }));
