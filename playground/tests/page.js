// Serves the built site, and drives it in Chromium. Chance is seeded and frames run only when asked, so tests repeat.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createServer } from "node:http";
import { join } from "node:path";

import { chromium } from "playwright-core";
import sirv from "sirv";

export const site = process.env.CAROM_SITE;
export const DESKTOP = { viewport: { width: 1280, height: 760 } };
export const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };
export const number = (text) => parseFloat(text.replaceAll(/,(?=\d)/g, ""));
export const numbers = (text) => text.split(", ").map(parseFloat);

export function launch() {
  return chromium.launch({
    executablePath: process.env.CAROM_CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
}

export async function serve(folder) {
  const server = createServer(sirv(folder, { dev: true }));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}

function takeOverFrames() {
  let now = 0,
    dice = 1,
    next;
  Math.random = () => ((dice = Math.imul(dice, 1664525) + 1013904223) >>> 8) / 2 ** 24;
  window.requestAnimationFrame = (callback) => (next = callback);
  window.shown = () =>
    Object.fromEntries([...document.querySelectorAll("dt")].map((it) => [it.textContent, it.nextSibling.textContent]));
  window.runFrame = (ticks) => next((now += (ticks * 1000) / 60));
}

export class Visitor {
  static async open(browser, url, device) {
    const page = await browser.newPage(device),
      visitor = Object.assign(new Visitor(), { page, uncaught: [], cdp: await page.context().newCDPSession(page) });
    page.on("pageerror", (error) => visitor.uncaught.push(error));
    page.setDefaultTimeout(60_000);
    await page.addInitScript(takeOverFrames);
    await page.goto(url);
    await page.waitForSelector("nav a[aria-current]", { state: "attached" });
    return visitor;
  }

  /** Runs one frame of so many ticks, and gives the figures that the page shows. */
  look(ticks = 1) {
    return this.page.evaluate((ticks) => (window.runFrame(ticks), window.shown()), ticks);
  }

  /** Runs frames until `holds`, which runs in the page, is true of the figures. */
  async until(holds, { ticks = 2, frames = 400, given } = {}) {
    const [isSo, shown] = await this.page.evaluate(`(() => {
      const number = ${number}, numbers = ${numbers}, holds = ${holds};
      for (let i = 0; i < ${frames}; ++i) {
        runFrame(${ticks});
        if (holds(shown(), ${JSON.stringify(given)})) return [true, shown()];
      }
      return [false, shown()];
    })()`);
    assert(isSo, `never so: ${holds}, with ${JSON.stringify(shown)} ${await this.error()}`);
    return shown;
  }

  error() {
    return this.page.evaluate(() => document.querySelector("#error:not([hidden]) p")?.textContent ?? "");
  }

  /** Does something that starts a stage or fails to, and waits for either. */
  async starting(action) {
    await this.page.evaluate(() => {
      document.querySelector("#code").textContent = "";
      document.querySelector("#error").hidden = true;
    });
    await action();
    await this.page.waitForFunction(
      () => document.querySelector("#code").textContent || !document.querySelector("#error").hidden,
      undefined,
      { polling: 10 },
    );
    return this.look();
  }

  async box(selector = "#stage") {
    return this.page.locator(selector).boundingBox();
  }

  /** A place on the canvas, by its shares of the width and the height. */
  async at(across, down) {
    const { x, y, width, height } = await this.box();
    return [x + across * width, y + down * height];
  }

  async middleOf(selector) {
    const { x, y, width, height } = await this.box(selector);
    return [x + width / 2, y + height / 2];
  }

  /** With the mouse, or on a phone with a finger. */
  async click(selector) {
    const { page } = this;
    await page.locator(selector).evaluate((it) => it.scrollIntoView({ block: "nearest" }));
    const at = await this.middleOf(selector);
    await (page.viewportSize().width < 1000 ? page.touchscreen.tap(...at) : page.mouse.click(...at));
  }

  async go(scene) {
    if (await this.page.isVisible("#open-menu")) {
      await this.click("#open-menu");
      await this.page.waitForSelector("nav");
    }
    const shown = await this.starting(() => this.click(`nav a[href="#${scene}"]`));
    assert.equal(await this.error(), "");
    return shown;
  }

  async drag(from, to, whileHeld) {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 2 });
    await whileHeld?.();
    await mouse.up();
    return this.look();
  }

  async holding(keys, meanwhile) {
    for (const key of keys) await this.page.keyboard.down(key);
    const result = await meanwhile();
    for (const key of keys) await this.page.keyboard.up(key);
    return result;
  }

  async key(key) {
    await this.page.keyboard.press(key);
    return this.look();
  }

  #touch(type, places) {
    assert(places.flat().every(Number.isFinite), `${places} are no places`);
    return this.cdp.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
  }

  /** Each finger is where it lands, and perhaps where it then goes. */
  async touching(fingers, meanwhile) {
    const starts = fingers.map(([from]) => from);
    for (let count = 1; count <= starts.length; ++count) await this.#touch("touchStart", starts.slice(0, count));
    if (fingers.some(([, to]) => to)) {
      await this.#touch(
        "touchMove",
        fingers.map(([from, to]) => to ?? from),
      );
      // A finger that lifts while it moves makes a fling, which the next tap would only stop.
      await this.page.waitForTimeout(120);
    }
    const result = await meanwhile?.();
    await this.#touch("touchEnd", []);
    return result ?? this.look();
  }

  async holdingButtons(names, meanwhile) {
    const places = await Promise.all(names.map((name) => this.middleOf(`button[name="${name}"]`)));
    return this.touching(
      places.map((place) => [place]),
      meanwhile,
    );
  }

  /** Leaves it beside the site. */
  async screenshot(name) {
    assert.deepEqual(this.uncaught, []);
    if (!process.env.CAROM_SCREENSHOTS) return;
    await this.page.screenshot({ path: join(site, `../playground-${name.replaceAll(/\W+/g, "-")}.png`) });
  }
}
