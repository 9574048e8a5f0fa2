// What a board is made from, and its place in the address. docs/page.md has the format.

/**
 * @typedef {{kind: "formula", formula: string, construction: string, colors: string, fill: boolean}
 *   | {kind: "deal", deal: string, colors: string, seed: string, solvable: boolean}
 *   | {kind: "board", board: string}} Source
 */

const LINK_VERSION = "1";
/** Some browsers refuse an address of a million characters. */
const LONGEST_LINK = 500_000;

/** The fields of each kind, with what they are where a link leaves them out. @type {Source[]} */
export const BLANKS = [
  { kind: "formula", formula: "", construction: "queue", colors: "", fill: false },
  { kind: "deal", deal: "", colors: "", seed: "", solvable: false },
  { kind: "board", board: "" },
];

/**
 * @param {Source} source
 * @returns {string} The part of an address from the # on. It is empty if it would be too long.
 */
export function linkTo({ kind, ...fields }) {
  const link = new URLSearchParams({ v: LINK_VERSION, [kind]: "" });
  for (const [name, value] of Object.entries(fields)) {
    if (value) link.set(name, value === true ? "1" : value);
  }
  const hash = `#${link}`;
  return hash.length > LONGEST_LINK ? "" : hash;
}

/**
 * @param {string} hash
 * @returns {Source | null} Null if it names no board, or is of a later version.
 */
export function sourceAt(hash) {
  const link = new URLSearchParams(hash.slice(1));
  const blank = BLANKS.find(({ kind }) => link.has(kind));
  if (!blank || (link.get("v") ?? LINK_VERSION) !== LINK_VERSION) return null;
  const fields = Object.entries(blank).map(([name, usual]) => {
    const value = link.get(name);
    return [name, typeof usual === "boolean" ? value === "1" : (value ?? usual)];
  });
  return { ...Object.fromEntries(fields), kind: blank.kind };
}
