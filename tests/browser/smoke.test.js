// A smoke test in Firefox and in WebKit.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { firefox, until, webkit } from "./browsers.js";
import { EXAMPLE, file, locate, playground, queue, render, run, state } from "./support.js";

for (const [name, start] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  describe(name, () => {
    let page;
    before(async () => (page = await start()));
    after(() => page.close());

    /** Once a board is on show, it collects the script's errors. */
    async function opened() {
      await until("a board", () => page.evaluate(() => Boolean(globalThis.boxoff)));
      await page.evaluate(() => {
        globalThis.faults = [];
        addEventListener("error", ({ message }) => globalThis.faults.push(message));
        addEventListener("unhandledrejection", (it) => globalThis.faults.push(String(it.reason)));
      });
    }

    async function visit(html, use) {
      await page.goto("about:blank");
      await page.goto(pathToFileURL(html).href);
      await opened();
      await use();
      assert.deepEqual(await page.evaluate(() => globalThis.faults), []);
    }

    function shows(id, text) {
      const read = () => page.evaluate((it) => document.getElementById(it).textContent, id);
      return until(`"${text}" in #${id}`, async () => (await read()).includes(text));
    }

    /** Clicks near the end of an element, where the caret then follows a short text. */
    async function press(selector) {
      const place = await page.evaluate((it) => {
        const { right, top, bottom } = document.querySelector(it).getBoundingClientRect();
        return [right - 20, (top + bottom) / 2];
      }, selector);
      await page.click(...place);
    }

    test(`${name}: play, reload, set values and save`, () =>
      visit(render("--formula", EXAMPLE, ...queue(5)), async () => {
        for (const cell of ["j3", "k11"]) await page.click(...(await locate(page, cell)));
        await shows("count", "18 stones");
        await page.reload();
        await opened();
        assert.deepEqual((await state(page)).values, ["x1 true"]);
        await press("[aria-label='x2 false']");
        await shows("phase", "Stalled");
        await press("[aria-label='x2 true']");
        await shows("phase", "Cleared");
        const saved = file("moves.txt");
        if (start === firefox) {
          await press("#save");
          await until("a saved file", () => fs.statSync(saved, { throwIfNoEntry: false })?.size);
        } else {
          // WebKit's test browser would ask where to save it.
          fs.writeFileSync(saved, await page.evaluate(() => boxoff.transcript()));
        }
        run(["check", file("board.txt", run(["reduce", EXAMPLE, ...queue(5)])), saved]);
        fs.rmSync(saved);
      }));

    test(`${name}: the playground follows a formula, deals and gives a hint`, () =>
      visit(playground(), async () => {
        await press("textarea");
        await page.type(" & z");
        await shows("variables", "xtruefalseytruefalsez");
        await press("#deal-tab");
        await shows("count", "48 stones");
        await press("#hint");
        await shows("message", "Hint: take");
      }));

    test(`${name}: the board and the address follow more changes than the browser allows`, () =>
      visit(playground(), async () => {
        await page.evaluate(() => {
          // These stand for the keys of a fast typist, whom a busy machine could not imitate.
          try {
            for (let key = 0; key < 1000; key++) history.replaceState(null, "", `#${key}`);
          } catch {
            // The limit is reached.
          }
        });
        await press("textarea");
        await page.type(" & z");
        await shows("variables", "xtruefalseytruefalsez");
        await until("the address", () => page.evaluate(() => location.hash.includes("%26+z")));
      }));
  });
}
