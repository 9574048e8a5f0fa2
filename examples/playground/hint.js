// Gives a hint: a move of a solution that the reader can see, and take without harm.
//
// Taking stones never blocks a move, so any move of a solution may go first once it is legal. But
// the page adds moves to the reader's, which might lose. So a hinted move is mirrored only if the
// solution has its image, and the key's is followed by the solution instead of the usual clean-up.

import { byId } from "../../src/render/page/dom.js";
import { isSame } from "../../src/render/page/game.js";
import { SMALLEST_CLICKED } from "../../src/render/page/reach.js";
import { isLegal } from "../../src/render/page/rules.js";
import { writeMoves } from "../../src/render/page/transcript.js";

/** @import { Move } from "../../src/render/page/game.js" */
/** @import { Table } from "../../src/render/page/table.js" */

/**
 * @param {Table} table
 * @param {Move[]} solution From the present position.
 */
export function giveHint(table, solution) {
  const { game, view } = table;
  /** @type {(move: Move) => boolean} */
  const isShown = ({ a, b }) => view.stones.shows(a) && view.stones.shows(b);
  const move = solution.find((it) => isShown(it) && isLegal(game.board, it.a, it.b)) ?? solution[0];
  const { a, b } = move;
  const isHidden = !isShown(move);
  if (isHidden) byId("hide", HTMLInputElement).click();

  const image = view.labels?.image(move);
  const isAlone = image && !solution.some((it) => isSame(it, image));
  table.changed();
  table.hinted = null;
  if (view.labels?.takesKey(move)) {
    const rest = solution.filter((it) => it !== move);
    table.hinted = { kind: "continue", text: writeMoves(game.board, [move, ...rest]) };
  } else if (isAlone) {
    table.hinted = { kind: "move", a, b, isMirrored: false };
  }
  view.marks.hint = move;
  // An earlier hint may have needed a view in which no stone can be told from the next.
  if (view.camera.scale < SMALLEST_CLICKED) view.jump(game.board.box(a, b));
  else view.reveal(game.board.box(a, b));
  const manner = isAlone && byId("mirror", HTMLInputElement).checked ? ", without twins" : "";
  table.say(`Hint: take ${table.moveName(move)}${manner}.${isHidden ? " Hiding is now off." : ""}`);
}
