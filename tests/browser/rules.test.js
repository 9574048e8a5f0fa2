// The page's rules against the referee's, on seeded random positions.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { file, generator, launch, render, run, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());

/** Plays some random moves. Then lists, for each stone, its partners by both of the page's ways. */
function survey(picks) {
  const { game, table, rules } = boxoff;
  const { board } = game;
  const stones = () => [...board.xs.keys()].filter((stone) => board.holds(stone));
  const legal = (a) => stones().filter((b) => rules.isLegal(board, a, b));
  for (const pick of picks) {
    const moves = stones().flatMap((a) => legal(a).map((b) => ({ a, b })));
    if (moves.length > 0) table.act({ kind: "move", ...moves[pick % moves.length] });
  }
  const name = (stone) => String.fromCharCode(97 + board.xs[stone]) + (board.ys[stone] + 1);
  const rows = stones().map((stone) => ({
    stone: name(stone),
    color: board.letter(stone),
    legal: legal(stone).map(name),
    partners: rules.partners(board, stone).map(name),
  }));
  return { played: boxoff.transcript(), rows };
}

for (const [seed, width, height, percent] of [
  [1, 8, 6, 100],
  [2, 9, 9, 50],
  [3, 26, 20, 12],
  [4, 3, 30, 70],
  [5, 26, 2, 80],
  [6, 12, 12, 90],
]) {
  test(`the rules agree on ${width}x${height}, ${percent}% full`, async () => {
    const random = generator(seed);
    const row = () =>
      Array.from({ length: width }, () => (random(100) < percent ? "RBG"[random(3)] : "."));
    const board = file(
      "board.txt",
      Array.from({ length: height }, () => row().join("") + "\n").join(""),
    );
    const picks = Array.from({ length: 4 * seed }, () => random(1000)).slice(
      0,
      (width * height * percent) / 400,
    );
    const { played, rows } = await visit(browser, render(board), {}, (page) =>
      page.evaluate(survey, picks),
    );

    for (const { legal, partners } of rows) assert.deepEqual(partners, legal);
    const verdicts = { true: 0, false: 0 };
    for (const { stone, color, legal } of Array.from(
      { length: 25 },
      () => rows[random(rows.length)],
    )) {
      // One move that the page allows, and the nearest of that color in the list that it refuses.
      const from = rows.findIndex((other) => other.stone === stone);
      const later = [...rows.slice(from + 1), ...rows.slice(0, from)];
      const refused = later.find((other) => other.color === color && !legal.includes(other.stone));
      for (const other of [legal[random(legal.length || 1)], refused?.stone].filter(Boolean)) {
        const verdict = run(
          ["check", board, file("moves.txt", `${played}${stone} ${other}\n`)],
          [0, 3],
        );
        assert.equal(
          !verdict.includes("illegal"),
          legal.includes(other),
          `${stone} ${other}: ${verdict}`,
        );
        verdicts[legal.includes(other)]++;
      }
    }
    assert.ok(verdicts.true > 3 && verdicts.false > 3, JSON.stringify(verdicts));
  });
}

test("a long box is searched in few steps, and its blocker is still found", () => {
  const clauses = Array.from({ length: 700 }, (_, index) => `${index + 1} ${-index - 2} 0\n`);
  const formula = file("chain.cnf", clauses.join(""));
  const moves = file("moves.txt", run(["witness", formula, "--construction", "queue"]));
  const board = file("board.txt", run(["reduce", formula, "--construction", "queue"]));
  return visit(browser, render(board, "--moves", moves), {}, async (page) => {
    const { steps, tries, wrong } = await page.evaluate(() => {
      const { game, rules } = boxoff;
      const { board, line } = game;
      const counts = { steps: 0, tries: 0, wrong: 0 };
      for (const lines of [board.rows, board.columns]) {
        const seek = lines.seek.bind(lines);
        lines.seek = (...place) => (counts.steps++, seek(...place));
      }
      const stones = [...board.xs.keys()];
      for (let made = 0; made < line.length; made += 499) {
        game.seek(made);
        const { a, b } = line[made];
        for (const other of [b, b + 2, (a * 31) % board.count]) {
          const { left, top, right, bottom } = board.box(a, other);
          const isIn = (it) =>
            board.xs[it] >= left &&
            board.xs[it] <= right &&
            board.ys[it] >= top &&
            board.ys[it] <= bottom;
          const isBlocked = stones.some(
            (it) => it !== a && it !== other && isIn(it) && board.holds(it),
          );
          if (other < board.count && isBlocked !== (rules.blocker(board, a, other) !== -1))
            counts.wrong++;
          counts.tries++;
        }
      }
      return counts;
    });
    assert.equal(wrong, 0);
    // The board has 2,800 rows.
    assert.ok(tries > 300 && steps < 200 * tries, `${steps} steps for ${tries} boxes`);
  });
});
