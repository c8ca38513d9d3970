import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";

import * as carom from "../dist/index.js";
import { examples, origin, project, xy, xyz } from "./support.js";

test("images", () => {
  const png = examples["scenes/rocks.png"],
    frame = { x: 16, y: 0, width: 16, height: 16 };
  assert.deepEqual(carom.Mask.fromPng(png).cut(16, 16)[1].toArray(), carom.Mask.fromPng(png, { frame }).toArray());
  assert.throws(() => carom.Mask.fromPng(png.subarray(0, 40)), { code: "bad_format" });
});

test("maps", () => {
  const load = (options) => carom.loadMap("maps\\level.tmx", examples, options),
    level = load();
  assert.deepEqual(level.findObject("start").position, xy(40, 160));
  assert(level.layers[0].properties.get("trigger").flag && level.bounds.max.x === 768);
  const coins = load({ solid: [{ accept: (layer, item) => item.type === "coin" }], oneWay: [] });
  assert.deepEqual(
    coins.layers.filter((layer) => layer.solidCount).map((layer) => layer.name),
    ["Coins"],
  );
  const touch = carom.contact(new carom.Box(2000, 2000), origin, coins.shape, origin);
  assert.equal(coins.itemAt(touch.tile).properties.get("worth").number, 10);
  assert.throws(() => load({ solid: [{ layers: ["Wals"] }] }), /Wals/);
  const spare = load({ solid: [{ layers: ["Wals"], optional: true }], oneWay: [] });
  assert(spare.layers.every((layer) => !layer.solidCount && !layer.isExtra && layer.extraLayers.length === 0));
  assert.deepEqual(spare.neighbours, []);
  assert.throws(() => load({ solid: [{ accept: () => JSON.parse("{") }] }), SyntaxError);
  assert.throws(() => carom.loadMap("maps/level.tmx", { "maps/level.tmx": examples["maps/level.tmx"] }), /tiles\.tsx/);
  assert.throws(() => carom.loadMap("a", { a: "", "a/b": "" }), { code: "file_error" });
});

test("meshes", () => {
  for (const { mesh, tags } of [
    carom.loadMesh("scenes/dummy.obj", examples),
    carom.decodeMesh(examples["scenes/dummy.obj"]),
  ]) {
    assert.equal(tags[carom.castRay(xyz(0, 3, 0), origin, mesh, origin).tag].name, "dummy/head");
  }
});

for (const [name, load, Kind] of [
  ["shapes", carom.loadScene, carom.World],
  ["level", carom.loadScene, carom.World],
  ["range", carom.loadScene3, carom.World3],
]) {
  test(`the ${name} scene gives the same contacts once saved`, () => {
    const scene = load(`scenes/${name}.json`, examples),
      first = new Kind(),
      second = new Kind();
    const ids = scene.addTo(first);
    assert.deepEqual(scene.body(0).position, first.body(ids[0]).position);
    load("é.json", new Map([["é.json", carom.saveScene(first)]])).addTo(second);
    for (const world of [first, second]) world.detect();
    assert(first.contacts.length > 0);
    assert.deepEqual([...first.contacts], [...second.contacts]);
  });
}

test("what scenes hold", () => {
  assert.deepEqual(carom.loadScene("scenes/shapes.json", examples).groups, [
    { name: "scenery", z: -1, id: 1, enabled: true },
  ]);
  assert.equal(carom.loadScene("scenes/level.json", examples).map.layers.length, 5);
  assert.equal(carom.loadScene3("scenes/range.json", examples).tag(1, 1).group, "torso");
  assert.equal(JSON.parse(carom.saveScene(new carom.BallSimulation())).version, 1);
});

test("the code in the docs runs", () => {
  for (const [page, printed] of Object.entries({
    "docs/javascript.md": /deep[^]*true/,
    "bindings/js/README.md": /Mesh/,
  })) {
    const blocks = [...readFileSync(new URL(page, project), "utf8").matchAll(/```js\n(.*?)```/gs)];
    const input = blocks.map((block) => block[1]).join("\n");
    assert.match(String(execFileSync(process.execPath, ["--input-type=module"], { input, cwd: project })), printed);
  }
});

test("a function is asked for each file by its path, and a map's art comes with it", () => {
  const asked = [],
    { art } = carom.loadMap("maps/level.tmx", (path) => asked.push(path) && examples[path], { keepArt: true });
  assert.deepEqual(asked, ["maps/level.tmx", "maps/tiles.tsx", "maps/tiles.png"]);
  const [{ image, ...water }] = art.tiles,
    area = { x: 48, y: 16, width: 16, height: 16 };
  assert.deepEqual(water, { area, transform: [1, 0, 0, 1, 352, 176], opacity: 1, colorKey: null });
  assert.deepEqual(new carom.Mask(image).toArray(), carom.Mask.fromPng(examples["maps/tiles.png"]).toArray());
  assert(art.tiles.every((tile) => tile.image === image) && art.missing.length === 0);

  const without = (lacking) => (path) => (path.endsWith(lacking) ? undefined : examples[path]);
  assert.match(carom.loadMap("maps/level.tmx", without(".png"), { keepArt: true }).art.missing[0], /tiles\.png/);
  assert.throws(() => carom.loadMap("maps/level.tmx", without(".tsx")), { code: "file_error", message: /tiles\.tsx/ });
  assert.throws(() => carom.loadMap("a.tmx", () => assert.fail("mine")), /mine/);
  assert.equal(carom.loadMap("maps/level.tmx", examples).art, null);
});
