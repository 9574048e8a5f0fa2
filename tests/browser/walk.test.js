// A seeded random walk over all controls. After each step, the stones that the page holds must be
// those that the referee leaves after the page's moves, and Undo must bring back what was there.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  COMPACT,
  EXAMPLE,
  PHONE,
  SIDEWAYS,
  cell,
  file,
  generator,
  launch,
  opened,
  open,
  pairs,
  queue,
  render,
  run,
  state,
  transcript,
  visit,
} from "./support.js";

const browser = await launch();
after(() => browser.close());

const STEPS = Number(process.env.WALK_STEPS ?? 120);
const KEYS = [
  "ArrowLeft",
  "ArrowDown",
  "n",
  "p",
  "Enter",
  "Escape",
  "u",
  "r",
  ",",
  ".",
  "f",
  "+",
  "Control+z",
];

/** In the page: the two stones of some legal move, brought into view, as places in the window. */
function someMove(pick) {
  const { game, view, rules, table } = boxoff;
  const { board } = game;
  const stones = [...board.xs.keys()].filter((it) => board.holds(it) && view.stones.shows(it));
  const moves = stones.flatMap((a) => rules.partners(board, a).map((b) => [a, b]));
  const move = moves[pick % moves.length];
  if (!move) return [];
  table.select(-1);
  view.home();
  view.reveal(board.box(...move));
  view.canvas.scrollIntoView({ block: "nearest" });
  const { left, top } = view.canvas.getBoundingClientRect();
  return move.map((it) => view.camera.pixel(board.cell(it))).map(({ x, y }) => [left + x, top + y]);
}

/** In the page: the cells of the stones that have left, and the count on show. */
function position() {
  const { board } = boxoff.game;
  const gone = [...board.xs.keys()].filter((it) => !board.holds(it));
  const count = parseInt(document.getElementById("count").textContent.replaceAll(",", ""));
  return { gone: gone.map((it) => board.cell(it)), count };
}

async function walk(page, board, solution, random) {
  const any = (list) => list[random(list.length)];
  const clickAny = async (selector) => {
    const found = await page.locator(selector).filter({ visible: true }).all();
    if (found.length > 0) await any(found).click();
  };
  const move = async () => {
    for (const place of await page.evaluate(someMove, random(1e6)))
      await page.mouse.click(...place);
  };
  const ways = {
    move,
    moves: () => move().then(move),
    value: () => clickAny(".variable button"),
    button: () => clickAny("body > :not(dialog) button:enabled:not(#open, #help-button, #play)"),
    history: () => clickAny("#undo:enabled, #redo:enabled, #back:enabled, #forward:enabled"),
    other: () => clickAny(".clause, .variable b, [type=checkbox], #slider, #board"),
    key: () => page.focus("#board").then(() => page.keyboard.press(any(KEYS))),
    menu: async () => {
      const menu = any(await page.locator("select").filter({ visible: true }).all());
      await menu?.selectOption({ index: random(4) });
    },
    film: async () => {
      if (!(await page.locator("#play:enabled").isVisible())) return;
      await page.click("#play");
      await page.evaluate(
        () =>
          document.querySelector("#play").textContent === "Pause" &&
          document.querySelector("#play").click(),
      );
    },
    open: async () => {
      const some = solution.slice(0, 1 + random(solution.length));
      const entry = await page.evaluateHandle(() => boxoff.table.journal.entries.at(-1));
      await open(page, file("some.txt", some.map((it) => `${it.join(" ")}\n`).join("")));
      await page.waitForFunction((old) => boxoff.table.journal.entries.at(-1) !== old, entry);
    },
    reload: async () => {
      const before = await state(page);
      await page.reload();
      await opened(page);
      assert.deepEqual(await state(page), before);
    },
  };
  const names = [...Object.keys(ways), "move", "move", "value", "button", "history", "key"];
  const counts = new Set();
  for (let step = 0; step < STEPS; step++) {
    const [name, before] = [any(names), await state(page)];
    await ways[name]();
    const [now, moves] = [await state(page), await transcript(page)];
    const { gone, count } = await page.evaluate(position);
    const verdict = run(["check", board, file("walked.txt", moves)], [0, 3]);
    const where = `step ${step}, ${name}: ${verdict}`;
    assert.doesNotMatch(verdict, /illegal/, where);
    assert.equal(count, Number(verdict.match(/(\d+) stones? remain/)?.[1] ?? 0), where);
    const inOrder = (p, q) => p.y - q.y || p.x - q.x;
    assert.deepEqual(gone, pairs(moves).flat().map(cell).sort(inOrder), where);
    counts.add(count);
    if (
      ["move", "value", "open"].includes(name) &&
      JSON.stringify(now) !== JSON.stringify(before)
    ) {
      for (const [id, expected] of Object.entries({ undo: before, redo: now })) {
        await page.$eval(`#${id}`, (it) => it.click());
        assert.deepEqual(await state(page), expected, where);
      }
    }
  }
  assert.ok(counts.size > 5, `the walk saw only ${[...counts]} stones`);
}

for (const [seed, name, recipe, screen] of [
  [1, "compact", COMPACT, {}],
  [2, "queue", queue(4), SIDEWAYS],
  [3, "covered", [...queue(5), "--fill"], {}],
]) {
  test(`a walk on ${name} keeps to the referee`, () => {
    const board = file("board.txt", run(["reduce", EXAMPLE, ...recipe]));
    const solution = pairs(run(["witness", EXAMPLE, ...recipe]));
    return visit(browser, render("--formula", EXAMPLE, ...recipe), screen, (page) =>
      walk(page, board, solution, generator(seed)),
    );
  });
}

test("a walk on a deal keeps to the referee", () => {
  const board = file("board.txt", run(["deal", "8x6", "--seed", "1", "--solvable"]));
  const solution = run(["solve", board], [10]);
  return visit(browser, render(board, "--moves", file("solution.txt", solution)), PHONE, (page) =>
    walk(page, board, pairs(solution), generator(4)),
  );
});
