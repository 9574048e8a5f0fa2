// Exploring a formula, with both constructions.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  EXAMPLE,
  PHONE,
  cell,
  click,
  colorAt,
  file,
  launch,
  locate,
  pairs,
  press,
  render,
  run,
  save,
  shows,
  visit,
} from "./support.js";

const browser = await launch();
after(() => browser.close());

const marks = (page) => page.evaluate(() => boxoff.view.marks);

for (const construction of ["paper", "compact"]) {
  const recipe = ["--construction", construction];
  const board = file(`${construction}.txt`, run(["reduce", EXAMPLE, ...recipe]));
  const example = (...flags) => render("--formula", EXAMPLE, ...recipe, ...flags);

  test(`${construction}: of all four assignments, only true and true empties the board`, () =>
    visit(browser, example(), {}, async (page) => {
      await press(page, "x1 false");
      await shows(page, "phase", "Waiting");
      // Each click changes one value, and so each play starts from the one before.
      for (const [value, falseClause] of [
        ["x2 false", 1],
        ["x1 true", 3],
        ["x2 true"],
        ["x1 false", 2],
      ]) {
        await press(page, value);
        const saved = await save(page);
        if (falseClause) {
          await shows(page, "why", `Clause ${falseClause} has no true literal`);
          assert.equal((await marks(page)).stalls.length, 1);
          assert.match(run(["check", board, saved], [3]), /every move is legal/);
        } else {
          await shows(page, "verdict", /Cleared/);
          run(["check", board, saved]);
          assert.match(run(["decode", EXAMPLE, saved, ...recipe]), /^v 1 2 0$/m);
        }
      }
    }));

  test(`${construction}: with motion, the moves come one by one under each phase's caption`, () =>
    visit(browser, example(), { reducedMotion: "no-preference" }, async (page) => {
      await page.getByLabel("Speed").selectOption("16");
      await page.evaluate(() => {
        const caption = document.getElementById("phase");
        const seen = (globalThis.captions = []);
        new MutationObserver(() => seen.push(caption.textContent)).observe(caption, {
          childList: true,
        });
      });
      await press(page, "x1 true");
      await press(page, "x2 true");
      await shows(page, "verdict", /Cleared/);
      const captions = await page.evaluate(() => globalThis.captions);
      for (const phase of "1234")
        assert.ok(
          captions.some((text) => text.startsWith(phase)),
          phase,
        );
      run(["check", board, await save(page)]);
    }));

  test(`${construction}: pointing marks both sides`, () =>
    visit(browser, example(), {}, async (page) => {
      await page.locator(".clause .number").nth(1).hover();
      await shows(page, "part-name", "clause 2");
      const [area] = (await marks(page)).pointed.areas;
      await page.locator(".literal").last().hover();
      await shows(page, "part-name", "x₂ in clause 3");
      assert.notDeepEqual((await marks(page)).pointed.areas[0], area);
      const corner = await page.evaluate(
        ({ right, bottom }) => boxoff.view.camera.pixel({ x: right, y: bottom }),
        area,
      );
      await page.hover("#board", { position: corner });
      await shows(page, "part-name", /clause 2/);
      await page
        .locator("li.clause:nth-child(2) .marked, li.clause:nth-child(2).marked")
        .first()
        .waitFor();
    }));

  test(`${construction}: a phone shows it all, and every control has a name`, () =>
    visit(browser, example("--model", file("model.txt", "v 1 2 0\n")), PHONE, async (page) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
      const tree = await page.locator("body").ariaSnapshot();
      assert.match(tree, /button "x1 true" \[pressed\]/);
      assert.doesNotMatch(tree, /- (button|checkbox|combobox|slider|application)(?! ")/);
    }));

  for (const [name, text, clears] of [
    ["no clauses", "p cnf 0 0\n", true],
    ["an empty clause", "p cnf 1 2\n1 0\n0\n", false],
    ["a unit", "c </script><img src=x>\np cnf 1 1\n1 0\n", true],
  ]) {
    test(`${construction}: a formula with ${name}`, () =>
      visit(browser, render("--formula", file("odd.cnf", text), ...recipe), {}, async (page) => {
        await press(page, name === "no clauses" ? "Play" : "x1 true");
        await shows(page, "phase", clears ? "Cleared" : "Stalled");
      }));
  }
}

test("compact: the mirror follows moves by hand, and the key starts the clean-up", () => {
  const recipe = ["--construction", "compact"];
  const board = file("compact.txt", run(["reduce", EXAMPLE, ...recipe]));
  const key = cell("r52");
  const inMain = (name) => cell(name).x >= key.x && cell(name).y >= key.y;
  const opening = pairs(run(["witness", EXAMPLE, ...recipe])).filter((move) => move.every(inMain));
  return visit(browser, render("--formula", EXAMPLE, ...recipe), {}, async (page) => {
    await click(page, ...opening[0]);
    await shows(page, "count", /^170 stones left/);
    await press(page, "Undo");
    await shows(page, "count", /^174 stones left/);
    await click(page, ...opening.flat());
    await shows(page, "verdict", /Cleared/);
    run(["check", board, await save(page)]);
  });
});

test("paper: barriers can be hidden, and the view jumps to the key", () =>
  visit(browser, render("--formula", EXAMPLE), {}, async (page) => {
    const shown = await colorAt(page, "a1");
    await page.getByLabel("Hide barriers").check();
    assert.notEqual(await colorAt(page, "a1"), shown);
    await page.getByLabel("Jump to").selectOption("the key");
    const [x, y] = await locate(page, "dw51");
    const box = await page.locator("#board").boundingBox();
    assert.ok(Math.hypot(x - box.x - box.width / 2, y - box.y - box.height / 2) < 1);
  }));
