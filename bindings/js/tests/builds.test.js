// A bundler keeps only the builds that a program names. Each export must so name one that has all that it calls.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

import * as carom from "../dist/index.js";

const dist = new URL("../dist/", import.meta.url),
  BUILDS = ["core", "core3", "module"];
const [core, ...larger] = BUILDS.map((name) => {
  const loader = readFileSync(new URL(`${name}.js`, dist), "utf8");
  return new Set(loader.match(/(?<=Module\["_carom_)\w+/g));
});

/** Which build a program that uses so much would load, and the C functions that its code names. */
async function bundled(...names) {
  const { outputFiles } = await build({
    stdin: { contents: `export { ${[...new Set(names)]} } from "./index.js";`, resolveDir: fileURLToPath(dist) },
    external: ["*_packed.js", "*module.js"],
    bundle: true,
    write: false,
    format: "esm",
  });
  const { text } = outputFiles[0];
  return {
    rank: BUILDS.findLastIndex((name) => text.includes(`/${name}_packed.js`)),
    calls: text.match(/(?<=")\w+(?=")/g).filter((word) => larger[1].has(word)),
  };
}

test("a program gets the smallest build that will do", async () => {
  for (const [name, rank] of Object.entries({
    World: 0,
    Mask: 0,
    overlaps: 0,
    World3: 1,
    Sphere: 1,
    Hull: 1,
    loadMap: 2,
  })) {
    assert.equal((await bundled("init", name)).rank, rank, name);
  }
});

test("each export keeps a build that has what it calls", async () => {
  // These take a 3D shape, whose class keeps the build.
  const isFor3d = (call) => larger[0].has(call) && /3|^(mesh|triangle)_/.test(call);
  await Promise.all(
    Object.keys(carom).map(async (name) => {
      const { rank, calls } = await bundled("init", name),
        has = [core, ...larger][rank];
      const lacking = calls.filter((call) => !has.has(call) && !(isFor3d(call) && !call.endsWith("_create")));
      // No bundler drops a static method, so Mask.fromPng cannot keep the loaders.
      assert.deepEqual(lacking, rank < 2 ? ["mask_decode_png"] : [], name);
    }),
  );
});
