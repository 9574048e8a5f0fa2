// The chart above a board that is too long to read. Its links follow the values that are set.

import { byId, fill } from "./dom.js";

/** @import { ChartData } from "./data.js" */

/** A chart shrinks to this share of its size before it scrolls. */
const SMALLEST_CHART = 0.6;

/**
 * Puts a chart on the page, or takes away the one that is there.
 * @param {ChartData | undefined} chart
 * @returns {(values: Set<number>) => void} Draws the links that some values leave open.
 */
export function showChart(chart) {
  byId("chart", HTMLElement).hidden = !chart;
  fill("chart", []);
  if (!chart) return () => {};
  const [width, height] = chart.size;
  const paths = chart.layers.map(([stroke, thickness]) =>
    shape("path", { stroke, "stroke-width": thickness }),
  );
  const picture = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img" });
  picture.ariaLabel = chart.name;
  picture.style.minWidth = `${width * SMALLEST_CHART}px`;
  picture.style.minHeight = `${height * SMALLEST_CHART}px`;
  picture.append(...paths, shape("image", { href: chart.tiles, width, height }));
  fill("chart", [picture]);

  /** @type {string | null} */
  let shown = null;
  return (values) => {
    const wanted = [...values].join();
    if (wanted === shown) return;
    shown = wanted;
    const ways = travel(chart, values);
    paths.forEach((path, layer) => {
      const drawn = ways.filter(({ isUsed }) => isUsed || layer === 0);
      path.setAttribute("d", drawn.map(({ courses }) => courses[layer]).join(""));
    });
  };
}

/**
 * `Chart::travel` has the rule.
 * @param {ChartData} chart
 * @param {Set<number>} values
 * @returns {{courses: string[], isUsed: boolean}[]}
 */
function travel({ sources, links }, values) {
  const arrivals = new Map(sources.map((tile) => [tile, [0]]));
  return links
    .filter(({ when }) => !values.has(-when))
    .map(({ from, to, when, isRelayed, courses }) => {
      const isUsed = arrivals.get(from)?.some((came) => came === 0 || came !== -when) ?? false;
      if (isUsed && isRelayed) arrivals.set(to, [...(arrivals.get(to) ?? []), when]);
      return { courses, isUsed };
    });
}

/**
 * @param {"svg" | "path" | "image"} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElement}
 */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}
