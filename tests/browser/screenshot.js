// Remakes docs/figures/page.png: the example's circuit, stalled at a false clause.

import path from "node:path";
import { EXAMPLE, ROOT, launch, press, render, visit } from "./support.js";

const browser = await launch();
const html = render("--formula", EXAMPLE, "--title", "The paper's example");
await visit(browser, html, { viewport: { width: 1200, height: 770 } }, async (page) => {
  await press(page, "x1 true");
  await press(page, "x2 false");
  await page.mouse.move(0, 0);
  await page.screenshot({ path: path.join(ROOT, "docs/figures/page.png") });
});
await browser.close();
