// The page on screens of every shape, with fingers, large text and dark mode.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  EXAMPLE,
  PHONE,
  SIDEWAYS,
  click,
  colorAt,
  cutOff,
  file,
  isExposed,
  launch,
  locate,
  opened,
  press,
  queue,
  render,
  shows,
  visit,
} from "./support.js";

const browser = await launch();
after(() => browser.close());

const small = file("small.txt", "RRB\nBGG\n");
const chain = Array.from({ length: 30 }, (_, index) => `${index + 1} ${-index - 2} 0\n`);
const long = file("long.cnf", chain.join(""));
const selected = (page) => page.evaluate(() => boxoff.view.marks.selected);

for (const [name, screen] of Object.entries({
  "a phone held sideways": SIDEWAYS,
  "a short window": { viewport: { width: 1093, height: 500 } },
})) {
  for (const formula of [EXAMPLE, long]) {
    test(`${name} shows switches, clauses and the board of ${formula === long ? "a long" : "a short"} formula`, () =>
      visit(
        browser,
        render("--formula", formula, "--construction", "compact"),
        screen,
        async (page) => {
          const first = page.getByRole("button", { name: "x1 true", exact: true });
          for (const locator of [first, page.locator(".clause").nth(1), page.locator("#play")]) {
            assert.ok(await isExposed(locator), await locator.textContent());
          }
          await (screen.hasTouch ? first.tap() : first.click());
          assert.equal(await first.getAttribute("aria-pressed"), "true");
          assert.ok(
            (await page.locator("#board").boundingBox()).height > screen.viewport.height / 2,
          );
          assert.deepEqual(await cutOff(page), []);
        },
      ));
  }
}

for (const [name, screen] of Object.entries({ desktop: {}, phone: PHONE, sideways: SIDEWAYS })) {
  test(`${name}: nothing shifts or is cut off as the caption changes`, () =>
    visit(browser, render("--formula", EXAMPLE), screen, async (page) => {
      await page.addStyleTag({ content: 'body { font-family: "DejaVu Sans" }' });
      const places = () =>
        page.$$eval(".variable button, #board, #play", (all) =>
          all
            .map((it) => it.getBoundingClientRect())
            .map(({ x, y, height }) => [x, y + scrollY, height]),
        );
      const before = await places();
      for (const button of ["x1 true", "x2 false", "x2 true", "Step back", "Undo", "Step back"]) {
        await press(page, button);
        assert.deepEqual(await places(), before, button);
        assert.deepEqual(await cutOff(page), [], button);
      }
    }));
}

for (const [name, width, standard] of [
  ["320 pixels", 320, 16],
  ["large text on a phone", 375, 28],
  ["large text on a desktop", 1280, 32],
]) {
  test(`everything fits with ${name}`, async () => {
    for (const subject of [[small], ["--formula", EXAMPLE, ...queue(5)]]) {
      await visit(
        browser,
        render(...subject),
        { viewport: { width, height: 640 } },
        async (page) => {
          const session = await page.context().newCDPSession(page);
          await session.send("Page.enable");
          await session.send("Page.setFontSizes", { fontSizes: { standard } });
          await page.reload();
          await opened(page);
          assert.equal(
            await page.$eval("html", (it) => getComputedStyle(it).fontSize),
            `${standard}px`,
          );
          assert.deepEqual(await cutOff(page), []);
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
          await press(page, "Help");
          assert.deepEqual(await cutOff(page, "#help"), []);
          const last = page.locator("#help dd").last();
          await last.scrollIntoViewIfNeeded();
          assert.ok(await isExposed(last));
        },
      );
    }
  });
}

test("another pixel ratio changes nothing", () =>
  visit(browser, render(small), {}, async (page) => {
    const spot = { x: 2.25, y: 1 };
    const [place, color] = [await locate(page, "c2"), await colorAt(page, spot)];
    const session = await page.context().newCDPSession(page);
    const metrics = { width: 1280, height: 800, deviceScaleFactor: 2, mobile: false };
    await session.send("Emulation.setDeviceMetricsOverride", metrics);
    await page.waitForFunction(() => devicePixelRatio === 2);
    await click(page, "a1");
    assert.equal(await selected(page), 0);
    assert.deepEqual([await locate(page, "c2"), await colorAt(page, spot)], [place, color]);
    assert.equal(await page.$eval("#board", (it) => it.width / it.clientWidth), 2);
  }));

test("a finger may slide while it taps, and the tap that closes Help does nothing else", () =>
  visit(browser, render(small), PHONE, async (page) => {
    const flash = await page.$eval("#board", (it) => getComputedStyle(it).webkitTapHighlightColor);
    assert.equal(flash, "rgba(0, 0, 0, 0)");
    const [x, y] = await locate(page, "a1");
    const session = await page.context().newCDPSession(page);
    for (const [type, touchPoints] of [
      ["touchStart", [{ x, y }]],
      ["touchMove", [{ x: x + 7, y }]],
      ["touchEnd", []],
    ]) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await shows(page, "message", "R on a1 has 1 partner");
    await press(page, "Help");
    const { y: top } = await page.locator("#board").boundingBox();
    await page.touchscreen.tap(4, top + 200);
    await page.locator("#help").waitFor({ state: "hidden" });
    assert.equal(await selected(page), 0);
  }));

test("dark mode darkens the page and the board, also while it is open", () =>
  visit(browser, render(file("black.txt", "K.K\n")), { colorScheme: "dark" }, async (page) => {
    const levels = async () => {
      const body = await page.$eval("body", (it) => getComputedStyle(it).backgroundColor);
      return [body, await colorAt(page, "b1")].map((color) => Number(color.match(/\d+/)));
    };
    assert.ok((await levels()).every((level) => level < 40));
    const edge = await colorAt(page, { x: 0.42, y: 0 });
    assert.ok(parseInt(edge) > 100, `a black stone has the edge ${edge}`);
    await page.emulateMedia({ colorScheme: "light" });
    await page.waitForFunction(() => !boxoff.view.theme.isDark);
    assert.deepEqual(await levels(), [255, 255]);
  }));
