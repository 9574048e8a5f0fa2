// The playground, opened from a file, against the command.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import {
  PHONE,
  SIDEWAYS,
  click,
  cutOff,
  file,
  isExposed,
  launch,
  locate,
  opened,
  pairs,
  playground,
  press,
  queue,
  run,
  save,
  shows,
  state,
  transcript,
  visit,
} from "./support.js";

const browser = await launch();
after(() => browser.close());

const html = playground();
const DEAL = "#v=1&deal=8x6&seed=3&solvable=1";
const deal = file("deal.txt", run(["deal", "8x6", "--seed", "3", "--solvable"]));
const box = (page, name) => page.getByRole("textbox", { name, exact: true });
const menu = (page, name) => page.getByRole("combobox", { name, exact: true });
const saved = async (page, button) => fs.readFileSync(await save(page, button), "utf8");

/** Waits until the engine has answered, and its board is on show. */
function settled(page) {
  return page.locator("#source[aria-busy=false]").waitFor();
}

async function type(page, name, text) {
  await box(page, name).fill(text);
  await settled(page);
}

/** Asks for a hint, and returns its two cells. */
async function hint(page) {
  await press(page, "Hint");
  await shows(page, "message", /^Hint: take/);
  return [...(await page.textContent("#message")).matchAll(/ on ([a-z]+\d+)/g)].map((it) => it[1]);
}

async function followHints(page, choose = click) {
  while (!(await page.textContent("#count")).startsWith("0 "))
    await choose(page, ...(await hint(page)));
}

test("it is small, opens on the five-color example, and each other example works", () =>
  visit(browser, html, {}, async (page) => {
    assert.ok(fs.statSync(html).size < 3_000_000);
    await shows(page, "measurements", "20 stones in 5 colors");
    const listed = run(["reduce", "--help"])
      .match(/^ +- \w+(?=: +\w+ colors)/gm)
      .map((it) => it.slice(it.indexOf("-") + 2));
    assert.deepEqual(await menu(page, "Construction").locator("option").allTextContents(), listed);
    const links = new Set();
    const count = (await page.locator("#examples option").count()) - 1;
    for (let index = 1; index <= count; index++) {
      await menu(page, "Examples").selectOption({ index });
      await settled(page);
      assert.equal(await page.textContent("#remark"), "");
      await press(page, "Can I win?");
      const isLost = (await menu(page, "Examples").inputValue()) === "No way to win";
      await shows(page, "message", isLost ? /^No, / : /^Yes, /);
      links.add(page.url());
    }
    assert.equal(links.size, count);
  }));

test("a typed formula is won, and the command decodes the moves", () =>
  visit(browser, html, {}, async (page) => {
    const text = "(rain -> wet) & rain & !(wet & sun)";
    await box(page, "Formula").clear();
    await box(page, "Formula").pressSequentially(text);
    await settled(page);
    await followHints(page);
    await shows(page, "why", "rain = true, wet = true, sun = false");
    assert.match(
      run(["decode", file("typed.txt", text), await save(page), ...queue(5)]),
      /^v 1 2 -3 0$/m,
    );
  }));

test("a fault is marked in the text, and the last board stays", () =>
  visit(browser, html, {}, async (page) => {
    await type(page, "Formula", "(a ∨ b) &\n(c ∨ d) ^ e");
    await shows(page, "remark", /^Line 2, column 9: /);
    assert.equal(await page.textContent("#formula-form mark"), "^");
    await shows(page, "count", /^20 stones/);
    await type(page, "Formula", "a | b");
    assert.deepEqual(
      [await page.locator("mark").count(), await page.textContent("#remark")],
      [0, ""],
    );
  }));

test("a huge formula or deal is refused, and the playground goes on", () =>
  visit(browser, html, {}, async (page) => {
    const clauses = (count) =>
      Array.from({ length: count }, (_, it) => `(a${it} | b${it % 97})`).join(" & ");
    await menu(page, "Construction").selectOption("paper");
    await type(page, "Formula", clauses(500));
    await shows(page, "remark", /holds at most 1000000/);
    await menu(page, "Construction").selectOption("compact");
    await type(page, "Formula", Array(14_000).fill("(a | b)").join(" & "));
    await shows(page, "remark", /a page lists at most 40000/);
    await type(page, "Formula", "(".repeat(20_000));
    await shows(page, "remark", /nest|deep/i);
    await press(page, "Deal");
    await shows(page, "count", /^48 stones/);
    await type(page, "Size", "2000x2000");
    await shows(page, "remark", /holds at most/);
  }));

test("its boards, deals and pictures equal the command's, byte for byte", () =>
  visit(browser, html, {}, async (page) => {
    const text = "(p <-> q) & (r | !p & q)";
    const formula = file("formula.txt", text);
    await type(page, "Formula", text);
    for (const [construction, colors, fills] of [
      ["paper"],
      ["compact", undefined, true],
      ["queue", 2],
      ["queue", 26],
      ["queue", 3, true],
    ]) {
      await menu(page, "Construction").selectOption(construction);
      if (colors) await menu(page, "Colors").selectOption(String(colors));
      await page.getByLabel("Fill", { exact: true }).setChecked(fills ?? false);
      await settled(page);
      const flags = [
        ...(colors ? queue(colors) : ["--construction", construction]),
        ...(fills ? ["--fill"] : []),
      ];
      assert.equal(await saved(page, "Save board"), run(["reduce", formula, ...flags]));
      assert.equal(await saved(page, "Save SVG"), run(["render", "--formula", formula, ...flags]));
    }
    await press(page, "Deal");
    await settled(page);
    for (const [size, colors, seed, isSolvable] of [
      ["8x6", "", "1", false],
      ["15x12", "9", "18446744073709551615", true],
      ["41x30", "", "7", true],
    ]) {
      await page.getByLabel("Solvable").setChecked(isSolvable);
      for (const [name, value] of Object.entries({ Size: size, Colors: colors, Seed: seed }))
        await type(page, name, value);
      const flags = [
        ...(colors ? ["--colors", colors] : []),
        ...(isSolvable ? ["--solvable"] : []),
      ];
      assert.equal(await saved(page, "Save board"), run(["deal", size, "--seed", seed, ...flags]));
    }
  }));

for (const [name, screen] of Object.entries({ desktop: {}, phone: PHONE, sideways: SIDEWAYS })) {
  test(`${name}: hints lead to a win on 8x6`, () =>
    visit(browser, html, { ...screen, hash: DEAL }, async (page) => {
      const tap = async (page, ...names) => {
        await page.locator("#board").scrollIntoViewIfNeeded();
        for (const name of names) await page.touchscreen.tap(...(await locate(page, name)));
      };
      await followHints(page, screen.hasTouch ? tap : click);
      run(["check", deal, await save(page)]);
      assert.deepEqual(await cutOff(page), []);
      await press(page, "Formula");
      await shows(page, "count", /^20 stones/);
      assert.ok(await isExposed(box(page, "Formula")));
      assert.deepEqual(await cutOff(page), []);
      await press(page, "x true");
      await press(page, "y true");
      await shows(page, "phase", "Cleared");
    }));
}

test("a lost position is told, and Go back finds the last that could be won", () =>
  visit(browser, html, { hash: "#deal=8x6&colors=4&seed=1&solvable=1" }, async (page) => {
    const board = file("board.txt", await saved(page, "Save board"));
    const isWinnable = (moves) => {
      const text = moves.map((move) => `${move.join(" ")}\n`).join("");
      return (
        pairs(run(["solve", board, "--moves", file("position.txt", text)], [10, 20])).length > 0
      );
    };
    // Always taking the first stone's last partner runs into a dead end on this deal.
    await page.evaluate(() => {
      const { game, rules, table } = boxoff;
      for (let stone = 0; stone < 3 * 48; stone++) {
        const partner =
          game.board.holds(stone % 48) && rules.partners(game.board, stone % 48).at(-1);
        if (partner) [stone % 48, partner].forEach((it) => table.choose(it));
      }
    });
    const [lost, moves] = [await state(page), pairs(await transcript(page))];
    assert.ok(!isWinnable(moves));
    for (const button of ["Can I win?", "Hint", "Solution"]) {
      await press(page, button);
      await shows(page, "message", /^No, this cannot be won: \w/);
    }
    await press(page, "Go back");
    await shows(page, "message", /^Went back \d+ steps?.*The next step lost the game/);
    const kept = pairs(await transcript(page)).length;
    assert.deepEqual(
      [kept, kept + 1].map((it) => isWinnable(moves.slice(0, it))),
      [true, false],
    );
    await press(page, "Solution");
    await shows(page, "verdict", /Cleared/);
    run(["check", board, await save(page)]);
    await press(page, "Undo");
    await press(page, "Undo");
    assert.deepEqual(await state(page), lost);
  }));

test("out of time is unknown, and the page stays alive meanwhile", () =>
  visit(browser, html, { hash: "#deal=32x32&colors=14&seed=1" }, async (page) => {
    await page.clock.install();
    await press(page, "Hint");
    await shows(page, "message", "Thinking");
    await press(page, "Zoom out");
    await page.clock.fastForward(10_000);
    await shows(page, "message", /^Unknown/);
    await press(page, "8 × 6");
    await shows(page, "count", /^48 stones/);
    await press(page, "Can I win?");
    await shows(page, "message", /^(Yes|No), /);
  }));

test("random play wins an easy deal more often than a hard one", () =>
  visit(browser, html, { hash: DEAL }, async (page) => {
    await page.evaluate(() => (Math.random = () => 0.5));
    const wins = [];
    for (const difficulty of ["easy", "medium", "hard"]) {
      await menu(page, "Difficulty").selectOption(difficulty);
      await settled(page);
      wins.push(Number((await page.textContent("#remark")).match(/won (\d+) of/)[1]));
    }
    assert.ok(wins[0] > wins[1] && wins[1] > wins[2], String(wins));
    const seed = await box(page, "Seed").inputValue();
    assert.equal(
      await saved(page, "Save board"),
      run(["deal", "8x6", "--seed", seed, "--solvable"]),
    );
  }));

test("a pasted board is played, and a fault in it is named", () =>
  visit(browser, html, {}, async (page) => {
    await press(page, "Board");
    await type(page, "Board text", "RB\nBR");
    await press(page, "Go back");
    await shows(page, "message", "could not be won even at the start");
    await type(page, "Board text", "RR\nB?");
    await shows(page, "remark", /^Line 2/);
    await type(page, "Board text", `RR # ${"¬".repeat(90_000)}`);
    await shows(page, "count", /^2 stones/);
    assert.deepEqual([new URL(page.url()).hash, await page.isDisabled("#copy-link")], ["", true]);
    await type(page, "Board text", "rrb\r\nbgg");
    await followHints(page);
  }));

test("links of version 1 open their boards, and the address follows the form", async () => {
  for (const [hash, expected] of [
    [
      "#v=1&formula=%28a+%7C+b%29+%26+%21a&construction=queue&colors=3&fill=1",
      run(["reduce", file("f.txt", "(a | b) & !a"), ...queue(3), "--fill"]),
    ],
    [
      "#v=1&deal=6x4&colors=3&seed=9&solvable=1",
      run(["deal", "6x4", "--colors", "3", "--seed", "9", "--solvable"]),
    ],
    ["#v=1&board=RR%0ABB", "boxoff 1 width=2 height=2 stones=4\na1 R\nb1 R\na2 B\nb2 B\n"],
  ]) {
    await visit(browser, html, { hash }, async (page) => {
      assert.equal(await saved(page, "Save board"), expected);
      assert.equal(new URL(page.url()).hash, hash);
    });
  }
  await visit(browser, html, { hash: "#v=2&deal=8x6" }, (page) =>
    shows(page, "remark", "names no board"),
  );
});

test("Back, Forward and a reload return to each board with its game", () =>
  visit(browser, html, {}, async (page) => {
    await press(page, "x false");
    const explored = await state(page);
    await type(page, "Formula", "p");
    await type(page, "Formula", "p & q");
    await press(page, "Deal");
    await shows(page, "count", /^48 stones/);
    await click(page, ...(await hint(page)));
    const dealt = await state(page);
    await page.goBack();
    await shows(page, "variables", /^ptruefalseq/);
    await page.goBack();
    await shows(page, "variables", /^x/);
    assert.deepEqual(await state(page), explored);
    await page.goForward();
    await page.goForward();
    await shows(page, "count", /^46 stones/);
    await page.reload();
    await opened(page);
    assert.deepEqual(await state(page), dealt);
  }));
