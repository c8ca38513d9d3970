// The single edits have a quick way of their own, which must do and refuse what the batches do.
import assert from "node:assert/strict";
import test from "node:test";

import { Box, Box3, World, World3 } from "../dist/index.js";
import { xy, xyz } from "./support.js";

const turn = { x: 0.1, y: 0.2, z: 0.3, w: 0.9 };
const CASES = [
  [World, new Box(2, 3), "setPosition", xy(0.1, -7), "setPositions", [0.1, -7], xy(NaN, 0), xy("1", 0)],
  [World, new Box(2, 3), "setAngle", 0.7, "setAngles", [0.7], Infinity, "1"],
  [World3, new Box3(2, 3, 4), "setPosition", xyz(0.1, -7, 3), "setPositions", [0.1, -7, 3], xyz(0, 0, NaN), xy(0, 0)],
  [
    World3,
    new Box3(2, 3, 4),
    "setRotation",
    turn,
    "setRotations",
    Object.values(turn),
    { ...turn, w: NaN },
    xyz(0, 0, 1),
  ],
];

for (const [Kind, shape, single, value, batch, numbers, invalid, mistyped] of CASES) {
  test(`${Kind.name}.${single}`, () => {
    const world = new Kind(),
      stale = world.add({ shape });
    world.remove(stale);
    const [a, b] = world.addMany([{ shape }, { shape }]),
      before = world.body(a);
    assert.throws(() => world[single](stale, value), { code: "stale_id" });
    assert.throws(() => world[single](a, invalid), { code: "invalid_argument" });
    for (const given of [mistyped, null, undefined]) assert.throws(() => world[single](a, given), TypeError);
    for (const id of [a + 0.5, String(a), NaN]) assert.throws(() => world[single](id, value), TypeError);
    assert.throws(() => world.findAt(xyz(0, 0, 0), { accept: () => world[single](a, value) }), { code: "busy" });
    assert.deepEqual(world.body(a), before);

    world[single](a, value);
    world[batch]([b], numbers);
    assert.notDeepEqual(world.body(a), before);
    assert.deepEqual(world.body(a), world.body(b));
    world.close();
    assert.throws(() => world[single](a, value), { code: "closed" });
  });
}
