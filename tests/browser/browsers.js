// Stock Firefox and WebKit, neither of which Playwright can drive, behind one small interface.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { PATIENCE, file, program } from "./support.js";

/** Asks until the answer is truthy. */
export async function until(what, ask) {
  for (const start = Date.now(); !(await ask()); await setTimeout(50)) {
    assert.ok(Date.now() - start < PATIENCE, `waited in vain for ${what}`);
  }
}

export async function firefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: program("FIREFOX", ["firefox-esr", "firefox"]),
    timeout: PATIENCE,
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": file("") },
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  await page.setViewport({ width: 1280, height: 800 });
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (code, argument) => page.evaluate(code, argument),
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    close: () => browser.close(),
  };
}

/** WebKitGTK, through its WebDriver server. It needs a display, and so runs under Xvfb. */
export async function webkit() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const driver = program("WEBKIT_DRIVER", ["WebKitWebDriver"]);
  const group = spawn("xvfb-run", ["--auto-servernum", driver, `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  await once(group, "spawn");
  group.unref();
  process.once("exit", () => process.kill(-group.pid));

  const server = `http://127.0.0.1:${port}`;
  const send = async (path, body, method = "POST") => {
    const response = await fetch(server + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${JSON.stringify(value)}`);
    return value;
  };
  await until("WebKit's driver", () => send("/status", undefined, "GET").catch(() => false));
  const session = `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
  await send(`${session}/window/rect`, { width: 1280, height: 800 });
  const perform = (type, actions) =>
    send(`${session}/actions`, { actions: [{ type, id: type, actions }] });
  return {
    goto: (url) => send(`${session}/url`, { url }),
    reload: () => send(`${session}/refresh`, {}),
    evaluate: (code, argument) =>
      send(`${session}/execute/sync`, {
        script: `return (${code})(arguments[0])`,
        args: [argument ?? null],
      }),
    click: (x, y) =>
      perform("pointer", [
        { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
        ...["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 })),
      ]),
    type: (text) =>
      perform(
        "key",
        [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value }))),
      ),
    close: () => send(session, undefined, "DELETE"),
  };
}
