// Hints lead to a win from wherever there is one, on the boards of every construction.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { followHints, hint, menu, settled } from "./playground.js";
import {
  PHONE,
  click,
  file,
  isExposed,
  launch,
  locate,
  playground,
  press,
  run,
  save,
  shows,
  transcript,
  visit,
} from "./support.js";

const browser = await launch();
after(() => browser.close());

const html = playground();
const constructions = await visit(browser, html, {}, (page) =>
  menu(page, "Construction").locator("option").allTextContents(),
);

/**
 * In the page: under each setting of the switches, follows the hints from the start, and after each
 * first move that can win. Of more than `most` first moves, it tries only the middle one, and
 * Solution ends the game after as many hints.
 */
async function playOut(most) {
  const { game, table, view, rules } = boxoff;
  const { board } = game;
  const byId = (id) => document.getElementById(id);
  const ask = async (id) => {
    byId(id).click();
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(byId("coach"), { attributeFilter: ["aria-busy"] });
    });
    return byId("message").textContent;
  };
  const take = ({ a, b }) => [a, b].forEach((stone) => table.choose(stone));
  const settings = (id) => (byId(`${id}-label`).hidden ? [false] : [false, true]);

  const all = Array.from({ length: board.count }, (_, a) =>
    rules.partners(board, a).flatMap((b) => (a < b ? { a, b } : [])),
  ).flat();
  const isComplete = all.length <= most;
  const firsts = [null, ...(isComplete ? all : [all[all.length >> 1]])];
  const tally = { isComplete, won: 0, unknown: 0, faults: [] };
  for (const mirror of settings("mirror")) {
    for (const hide of settings("hide")) {
      for (const first of firsts) {
        table.act({ kind: "restart" });
        for (const [id, value] of Object.entries({ mirror, hide })) {
          if (byId(id).checked !== value) byId(id).click();
        }
        if (first) take(first);
        const verdict = await ask("winnable");
        if (!verdict.startsWith("Yes")) {
          if (!first) tally.faults.push({ mirror, hide, verdict });
          else if (!verdict.startsWith("No")) tally.unknown++;
          continue;
        }
        let said = "";
        for (let before = Infinity; board.remaining > 0 && board.remaining < before;) {
          before = board.remaining;
          said = await ask(isComplete || game.made < most ? "hint" : "solution");
          const { hint } = view.marks;
          if (hint && view.stones.shows(hint.a) && view.stones.shows(hint.b)) take(hint);
        }
        if (board.remaining === 0) tally.won++;
        else tally.faults.push({ mirror, hide, first: first && table.moveName(first), said });
      }
    }
  }
  return tally;
}

/** Even the smallest board of a construction may be too large to try more, or for the solver. */
const MOST_FIRST_MOVES = 100;

for (const construction of constructions) {
  test(`${construction}: hints win after each first move that can win`, () => {
    const hash = `#formula=a|b&construction=${construction}`;
    return visit(browser, html, { hash }, async (page) => {
      const tally = await page.evaluate(playOut, MOST_FIRST_MOVES);
      assert.deepEqual(tally.faults, []);
      if (tally.isComplete) assert.ok(tally.won > 2 && tally.unknown === 0, JSON.stringify(tally));
    });
  });
}

test("a hint on a covered board shows the filler that it names", () =>
  visit(browser, html, { hash: "#formula=a&colors=5&fill=1" }, async (page) => {
    await page.check("#hide");
    await press(page, "Hint");
    await shows(page, "message", /^Hint: take .*Hiding is now off/);
    assert.ok(!(await page.isChecked("#hide")));
  }));

test("hints win although the first move's mirror image has been made too", () =>
  visit(browser, html, {}, async (page) => {
    await menu(page, "Examples").selectOption("Tokens and a lock");
    await settled(page);
    await click(page, "v58", "v90");
    await followHints(page);
  }));

const DEALT = "#formula=a|b&construction=dealt";

test("dealt: the solution has the values that are set", () =>
  visit(browser, html, { hash: DEALT }, async (page) => {
    for (const [values, line] of [
      [["a true", "b false"], "v 1 -2 0"],
      [["a false", "b true"], "v -1 2 0"],
    ]) {
      for (const button of [...values, "Solution"]) await press(page, button);
      await shows(page, "phase", "Cleared");
      const decoding = [file("either.txt", "a|b"), await save(page), "--construction", "dealt"];
      assert.equal(run(["decode", ...decoding]).match(/^v .*/m)[0], line);
      await press(page, "Undo");
    }
  }));

for (const [name, screen] of Object.entries({ mouse: {}, finger: PHONE })) {
  test(`dealt: a ${name} takes a hinted move of any length, and the next hint is legible`, () =>
    visit(browser, html, { ...screen, hash: DEALT }, async (page) => {
      await press(page, "Solution");
      await shows(page, "phase", "Cleared");
      for (const isLong of [true, false]) {
        await page.evaluate((isLong) => {
          const { game, table } = boxoff;
          const { xs } = game.board;
          game.seek(game.line.findIndex(({ a, b }) => Math.abs(xs[a] - xs[b]) > 1000 === isLong));
          table.changed();
        }, isLong);
        const cells = await hint(page);
        assert.equal(await page.evaluate(() => boxoff.view.camera.scale < 4), isLong);
        const before = await transcript(page);
        await page.locator("#board").scrollIntoViewIfNeeded();
        for (const cell of cells) {
          const [x, y] = await locate(page, cell);
          if (screen.hasTouch) await page.touchscreen.tap(x - 7, y - 5);
          else await page.mouse.click(x - 3, y - 2);
        }
        assert.equal(await transcript(page), `${before}${cells.join(" ")}\n`);
      }
    }));
}

test("a phone shows the partners' buttons without a scroll, and marks the hinted one", () =>
  visit(browser, html, { ...PHONE, hash: "#formula=a|b&construction=compact" }, async (page) => {
    const [first, second] = await hint(page);
    await page.evaluate(() => scrollTo(0, 0));
    await page.touchscreen.tap(...(await locate(page, first)));
    const marked = page.locator("#partners .marked");
    assert.ok(await isExposed(page.locator("#partners")));
    assert.deepEqual(
      (await marked.allTextContents()).map((it) => it.split(" ")[0]),
      [second],
    );
  }));

test("compact: a clean-up that loses says that another order might win, and can be undone", () =>
  visit(browser, html, {}, async (page) => {
    await menu(page, "Examples").selectOption("Tokens and a lock");
    await settled(page);
    await click(page, "v58", "v90");
    const isKey = () => page.evaluate(() => boxoff.view.labels.takesKey(boxoff.view.marks.hint));
    let cells = await hint(page);
    for (; !(await isKey()); cells = await hint(page)) await click(page, ...cells);
    const before = await transcript(page);
    // Any change of the game ends the hint.
    for (const button of ["Step back", "Step forward"]) await press(page, button);
    await click(page, ...cells);
    await shows(
      page,
      "caption",
      /Lost .* Another order after the key might win: step back, or Undo/,
    );
    await press(page, "Undo");
    assert.equal(await transcript(page), before);
    await click(page, ...(await hint(page)));
    await shows(page, "phase", "Cleared");
  }));
