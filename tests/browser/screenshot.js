// Remakes docs/figures/page.png: the playground's first example, stalled at a false clause.

import path from "node:path";
import { ROOT, launch, playground, press, visit } from "./support.js";

const browser = await launch();
await visit(browser, playground(), { viewport: { width: 1200, height: 740 } }, async (page) => {
  await press(page, "x true");
  await press(page, "y false");
  await page.mouse.move(0, 0);
  await page.screenshot({ path: path.join(ROOT, "docs/figures/page.png") });
});
await browser.close();
