// Plays the built site in Chromium. It leaves a screenshot of each scene beside the site.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import test, { after } from "node:test";

import { chromium } from "playwright-core";
import sirv from "sirv";

const site = process.env.CAROM_SITE;
const server = createServer(sirv(site, { dev: true }));
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const browser = await chromium.launch({
  executablePath: process.env.CAROM_CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
const uncaught = [];
page.on("pageerror", (error) => uncaught.push(error));
after(async () => {
  await browser.close();
  server.close();
});
await page.goto(`http://127.0.0.1:${server.address().port}/`);

const readings = () =>
  page.evaluate(() =>
    Object.fromEntries(
      [...document.querySelectorAll("dt")].map((name) => [name.textContent, name.nextSibling.textContent]),
    ),
  );
const number = (text) => parseFloat(text?.replaceAll(",", ""));

async function until(holds) {
  for (const end = Date.now() + 30_000; ; await page.waitForTimeout(30)) {
    const shown = await readings();
    if (holds(shown)) return shown;
    assert(Date.now() < end, `never so: ${holds}, with ${JSON.stringify(shown)} ${await page.textContent("#error")}`);
  }
}

function scene(name, link, play) {
  test(name, async () => {
    if (link) await page.click(`a[href="#${name}"]`);
    await play();
    await page.screenshot({ path: join(site, `../playground-${name.replaceAll(" ", "-")}.png`) });
    assert.deepEqual(uncaught, []);
  });
}

async function drag(from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
const example = (path) => file(path.split("/")[1], readFileSync(join(site, "examples", path)));
const choose = (...files) => page.setInputFiles("#files", files);

scene("swarm", true, async () => {
  const first = await until((shown) => shown.Sprites === "100,000");
  assert(number(first.Pairs) > 20_000 && number(first.Pairs) < 45_000);
  await until((shown) => shown.Pairs !== first.Pairs && number(shown["Carom's frame"]) > 0);
  await page.waitForTimeout(2500);
});

scene("shapes", true, async () => {
  const first = await until((shown) => shown.Bodies === "12");
  await drag([1128, 260], [1128, 130]);
  assert.equal((await readings()).Contacts, first.Contacts);
  await drag([1128, 130], [930, 420]);
  const moved = await until((shown) => number(shown.Contacts) > number(first.Contacts));
  await page.mouse.wheel(0, 200);
  await until((shown) => shown.Deepest !== moved.Deepest);
  assert(number(moved["Rays that hit"]) > 500);
});

scene("balls", true, async () => {
  await until((shown) => shown.Balls === "1,200" && number(shown["Bounces a step"]) > 0);
  await page.mouse.move(780, 120);
  await page.mouse.down();
  await until((shown) => number(shown.Balls) > 1230);
  await page.mouse.up();
  await page.keyboard.press("g");
  await until((shown) => shown.Gravity === "on");
});

scene("platformer", true, async () => {
  const { Position } = await until((shown) => shown.Touching === "the floor");
  await page.keyboard.down("Space");
  await until((shown) => shown.Touching === "nothing" && shown.Position !== Position);
  await page.keyboard.up("Space");
  await until((shown) => shown.Position === Position);
  await page.keyboard.down("ArrowRight");
  await until((shown) => number(shown.Score) > 0 && number(shown.Position) > 280);
  await page.keyboard.up("ArrowRight");
});

scene("range", true, async () => {
  await until((shown) => shown.Hit === "no shot yet");
  await page.mouse.click(300, 30);
  await until((shown) => shown.Hit === "a miss");
  await page.mouse.click(791, 349);
  await until((shown) => shown.Hit === "dummy: torso" && shown.Picture === "sharp");
});

scene("dropped map", false, async () => {
  const map = String(example("maps/level.tmx").buffer).replace("tiles.tsx", "..\\Tile Sets\\TILES.tsx");
  await choose(example("maps/tiles.tsx"), file("My Level.TMX", `\ufeff${map.replaceAll("\n", "\r\n")}`));
  await until((shown) => shown.File === "My Level.TMX" && number(shown.Solid) > 100);
});

scene("dropped mesh", false, async () => {
  await choose(example("scenes/dummy.obj"));
  await until((shown) => shown.File === "dummy.obj" && number(shown.Triangles) > 50 && shown.Picture === "sharp");
});

scene("dropped terrain", false, async () => {
  const ground = {
    name: "ground",
    shape: "heightfield",
    heights: [
      [0, 1, 0],
      [1, 2, 1],
      [0, 1, 0],
    ],
    cell: [4, 4],
  };
  await choose(file("hill.json", JSON.stringify({ version: 1, dimensions: 3, bodies: [ground] })));
  await until((shown) => shown.File === "hill.json");
  await page.mouse.click(791, 400);
  await until((shown) => shown.Hit === "ground");
});

scene("dropped image", false, async () => {
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], "ship.png"));
      return transfer;
    },
    [...example("scenes/ship.png").buffer],
  );
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
  await until((shown) => shown.File === "ship.png" && number(shown["Solid pixels"]) > 20);
});

scene("errors", false, async () => {
  await choose(...["shapes.json", "ship.png", "rocks.png"].map((name) => example(`scenes/${name}`)));
  await until((shown) => shown.File === "shapes.json");
  for (const [given, words] of [
    [file("notes.txt", "hello"), "notes.txt is not"],
    [file("cut.png", example("scenes/ship.png").buffer.subarray(0, 40)), "cut.png"],
    [example("maps/level.tmx"), "tiles.tsx"],
    [file("odd.json", '{"bodies": [{"name": "<b>x</b>", "shape": "blob"}]}'), "<b>x</b>"],
  ]) {
    await choose(given);
    await page.locator("#error", { hasText: words }).waitFor();
  }
  assert.equal(await page.locator("#error b").count(), 0);
  assert.equal((await readings()).File, "shapes.json");
});
