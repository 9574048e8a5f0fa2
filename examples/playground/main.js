// Starts the playground: the forms ask the engine for a page, and that page's board is shown here.

import { unpack } from "../../src/render/page/data.js";
import { button, byId, download } from "../../src/render/page/dom.js";
import { contentOf, show } from "../../src/render/page/page.js";
import { transcript } from "../../src/render/page/transcript.js";
import { linkTo, sourceAt } from "./address.js";
import { Coach } from "./coach.js";
import { Engine, Refusal, Stopped } from "./engine.js";
import { Form, example } from "./form.js";

/** @import { Session } from "../../src/render/page/page.js" */
/** @import { Source } from "./address.js" */
/** @import { Construction, Share } from "./engine.js" */

/** Seeds are drawn below this, to be short enough to read out. */
const SEEDS = 1_000_000;

class Playground {
  /**
   * @param {WebAssembly.Module} module
   * @param {Engine} maker Makes boards. Searches and files have engines of their own.
   * @param {Construction[]} constructions
   */
  constructor(module, maker, constructions) {
    this.maker = maker;
    this.searcher = new Engine(module);
    this.writer = new Engine(module);
    this.form = new Form(constructions, {
      changed: (isTyped) => this.open(this.form.read(), isTyped),
      deal: () => this.deal(),
    });
    /** @type {{source: Source, session: Session} | null} What is on show. */
    this.shown = null;
    /** How many jobs have been begun. Only the last one may change the page. */
    this.jobs = 0;
    button("save-board", () => this.save("board.txt", "board"));
    button("save-svg", () => this.save("board.svg", "svg"));
    button("copy-link", () => this.copyLink());
    addEventListener("hashchange", () => this.follow());
  }

  /** Opens what the address names. */
  async follow() {
    const linked = sourceAt(location.hash);
    const isUnread = !linked && location.hash.length > 1;
    const source = linked ?? example(0);
    this.form.write(source);
    await this.open(source, null);
    if (isUnread) this.form.report("This link names no board that this playground knows.");
  }

  /**
   * @param {Source} source
   * @param {boolean | null} isTyped Null if it comes from the address.
   */
  open(source, isTyped) {
    return this.work(async (isLast) => {
      const { html, warnings, rate } = await this.maker.ask("page", { source });
      const content = await contentOf(new DOMParser().parseFromString(html, "text/html"));
      if (!isLast()) return;
      // Back leads to each board that was chosen or played on, but not through every key.
      const isKept = isTyped === false || (isTyped && this.shown?.session.table.journal.done);
      const link = linkTo(source);
      history[isKept && link !== location.hash ? "pushState" : "replaceState"](
        null,
        "",
        link || "#",
      );
      byId("copy-link", HTMLButtonElement).disabled = !link;
      const session = show(content);
      new Coach(this.searcher, source, session);
      this.shown = { source, session };
      this.form.report(warnings[0] ?? (rate ? rateText(rate) : ""));
      document.body.classList.remove("outdated");
    });
  }

  deal() {
    return this.work(async () => {
      const { form } = this;
      const [seed, difficulty] = [form.field("seed"), form.field("difficulty").value];
      seed.value = String(Math.floor(Math.random() * SEEDS));
      if (difficulty)
        seed.value = await this.maker.ask("seed", { source: form.read(), difficulty });
      await this.open(form.read(), false);
    });
  }

  /**
   * @param {string} name
   * @param {"board" | "svg"} job
   */
  async save(name, job) {
    if (!this.shown) return;
    const { source, session } = this.shown;
    try {
      download(name, await this.writer.ask(job, { source, moves: transcript(session.table.game) }));
    } catch (error) {
      this.blame(error);
    }
  }

  async copyLink() {
    try {
      await navigator.clipboard.writeText(location.href);
      this.form.report("The link is copied.");
    } catch {
      this.form.report("Copy the link from the address bar.");
    }
  }

  /**
   * Runs a job that leads to a new board. If it is refused, the old board is marked as outdated.
   * @param {(isLast: () => boolean) => Promise<void>} job
   */
  async work(job) {
    const number = ++this.jobs;
    const panel = byId("source", HTMLElement);
    panel.ariaBusy = "true";
    try {
      await job(() => number === this.jobs);
    } catch (error) {
      this.blame(error);
      if (error instanceof Refusal) document.body.classList.add("outdated");
    } finally {
      if (number === this.jobs) panel.ariaBusy = "false";
    }
  }

  /** @param {unknown} error */
  blame(error) {
    if (error instanceof Refusal) this.form.report(error.message, error);
    else if (!(error instanceof Stopped)) throw error;
  }
}

/**
 * @param {Share} share
 * @returns {string}
 */
function rateText({ count, total }) {
  return `Random play won ${count} of ${total.toLocaleString("en-US")} games.`;
}

byId("side", HTMLElement).prepend(byId("tabs", HTMLElement), byId("source", HTMLElement));
byId("status", HTMLElement).after(byId("coach", HTMLElement));
byId("formula-help", HTMLElement).before(byId("playground-help", HTMLElement));
const compiled = await WebAssembly.compile(await unpack(document, "data").arrayBuffer());
const maker = new Engine(compiled);
await new Playground(compiled, maker, await maker.ask("constructions", {})).follow();
