// Plays the games in CAROM_GAME, a folder outside the checkout with the tarball installed: in Node, and under Vite.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test, { after } from "node:test";
import { gzipSync } from "node:zlib";

import * as vite6 from "vite6";
import * as vite7 from "vite7";

import { launch, serve } from "../../playground/tests/page.js";

const root = process.env.CAROM_GAME,
  pinned = Number(readFileSync(new URL("../pinned_tour.txt", import.meta.url), "utf8"));
const ANSWERS = { flat: [7, 1, 4], solid: pinned, lazy: 1 };
const browser = await launch();
after(() => browser.close());

/** Makes a game the only page. */
function choose(game) {
  const script = `import { play } from "./${game}.js"; window.answer = play();`;
  writeFileSync(join(root, "index.html"), `<link rel="icon" href="data:,"><script type="module">${script}</script>`);
}

/** Gives its answer, and the size of each thing that it fetched, gzipped. */
async function visit(url) {
  const page = await browser.newPage(),
    bodies = [];
  page.on("response", (response) => bodies.push(response.body()));
  await page.goto(url);
  const answer = await page.evaluate(() => window.answer),
    sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
  await page.close();
  return { answer, bytes: sizes.reduce((sum, size) => sum + size) };
}

function inNode(code) {
  return execFileSync(process.execPath, ["--input-type=module", "-e", code], { cwd: root, encoding: "utf8" }).trim();
}

test("Node gives the pinned hash, also from the bytes of module.wasm", () => {
  const play = `console.log(await (await import("./solid.js")).play())`;
  const fromBytes = `import { readFileSync } from "node:fs"; import { init } from "carom";
    await init(readFileSync(new URL(import.meta.resolve("carom/module.wasm"))));`;
  for (const start of ["", fromBytes]) assert.equal(inNode(start + play), String(pinned));
});

test("the core says what it lacks, and how to get it", () => {
  const tried = inNode(`import { World3, decodeMesh, init } from "carom/core"; await init();
    for (const call of [() => new World3(), () => decodeMesh(new Uint8Array(1))]) {
      try { call(); } catch ({ message }) { console.log(message); }
    }`);
  assert.match(tried, /^(.*import "carom\/files".*\n?){2}$/);
});

for (const [version, vite] of Object.entries({ 6: vite6, 7: vite7 })) {
  test(`the dev server of Vite ${version} gives the pinned hash`, async () => {
    choose("solid");
    const server = await vite.createServer({ root, logLevel: "error", server: { host: "127.0.0.1" } });
    try {
      assert.equal((await visit((await server.listen()).resolvedUrls.local[0])).answer, pinned);
    } finally {
      await server.close();
    }
  });
}

// Each limit lies between the size of its build and that of the next.
for (const [game, vite, mostBytes] of [
  ["flat", vite7, 520_000],
  ["solid", vite6, 850_000],
  ["lazy", vite7, Infinity],
]) {
  test(`a Vite build of the ${game} game works, and downloads only what it uses`, async (context) => {
    choose(game);
    await vite.build({ root, logLevel: "error", build: { reportCompressedSize: false } });
    const server = await serve(join(root, "dist")),
      { answer, bytes } = await visit(server.url).finally(server.close);
    context.diagnostic(`${game}: ${bytes} bytes gzipped`);
    assert.deepEqual(answer, ANSWERS[game]);
    assert(bytes < mostBytes, `it downloads ${bytes} bytes`);
  });
}
