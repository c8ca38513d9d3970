// Wrong input throws, changes nothing, and never crashes.
import assert from "node:assert/strict";
import test from "node:test";

import * as carom from "../dist/index.js";
import { heap } from "../dist/runtime.js";
import { origin, xy } from "./support.js";

const { Circle, World } = carom;
const shape = new Circle(2),
  invalid = { code: "invalid_argument" };

function twoBodies() {
  const world = new World();
  return [world, world.addMany([{ shape }, { shape, position: xy(3, 0) }])];
}

test("wrong arguments", () => {
  const [world, ids] = twoBodies(),
    positions = [1, 1, 2, 2];
  for (const [call, error] of [
    [() => world.setPositions(ids, new Float32Array(3)), /3 numbers, and needs 2/],
    [() => world.setPositions(ids, new Float32Array(6)), /3 items, not 2/],
    [() => world.setPositions(ids, new Int32Array(4)), /not Int32Array/],
    [() => world.setPositions(ids, [xy(1, 1), xy(2, 2)]), TypeError],
    [() => world.setPositions(ids, [1, 1, NaN, 2]), /positions\[1\]/],
    [() => world.setPositions(Float32Array.from(ids), positions), TypeError],
    [() => world.setPositions([ids[0], 1.5], positions), TypeError],
    ...[NaN, 1e-300, 1 + 2 ** -52, Infinity].map((bad) => [
      () => world.setPositions([ids[0], bad], positions),
      TypeError,
    ]),
    [() => world.setPositions([ids[0], 0], positions), { code: "stale_id" }],
    [() => world.setPositions([ids[0], -1], positions), invalid],
    [() => world.setPositions([ids[0], 2 ** 53], positions), { code: "stale_id" }],
    [() => world.body(0), { code: "stale_id" }],
    [() => world.body(), TypeError],
    [() => world.add(), TypeError],
    [() => world.add({}), /shape is null/],
    [() => world.add({ shape: new carom.Sphere(1) }), /2D shape/],
    [() => world.add({ shape: new Circle("1") }), TypeError],
    [() => world.add({ shape: new Circle(-1) }), invalid],
    [() => world.addMany([{ shape }, { shape, position: [1, 2] }]), /position.x/],
    [() => world.add({ shape, sensr: true }), /"sensr"/],
    [() => carom.boundsOf(shape, { x: 0, y: 0, rotation: 1 }), /"rotation"; it takes x, y, angle/],
    [() => carom.overlaps(shape, origin, shape, { x: 0, y: 0, z: 9 }), /pose of b .* "z"/],
    [() => carom.boundsOf(new carom.Sphere(1), { ...origin, angle: 1 }), /"angle"/],
    [() => world.sweep(shape, { x: 0, y: 0, angel: 1 }, xy(1, 0)), TypeError],
    [() => world.findTouching(shape), TypeError],
    [() => world.moveAndSlide({ shape, pos: xy(1, 1) }, xy(1, 0)), /"pos"/],
    [() => new carom.Compound([{ shape, x: 4 }]), /"x"/],
    [() => new carom.Polygon([0, 0, 4, 0, 0, 4], [1, 1, 2, 1, 1, 2]), /holes\[0\]/],
    [() => world.add({ shape, group: 70000 }), invalid],
    [() => world.findAt(origin, { role: "soild" }), /one of solid/],
    [() => world.restore(new carom.World3().save()), carom.CaromError],
    [() => world.restore({}), TypeError],
    [() => world.contacts.column("constructor"), TypeError],
    [() => new carom.Mask({ data: new Uint8Array(15), width: 2, height: 2 }), invalid],
    [() => carom.Mask.filled(1e5, 1), { code: "limit_exceeded" }],
    [
      () => new carom.TileMap([{}], [{}]).tilesIn(0, { x: 0, y: 0, width: 1e6, height: 1e6 }),
      { code: "out_of_memory" },
    ],
    [() => new carom.Mesh([0, 0, 0], [0, 0, 1]), carom.CaromError],
    [() => new carom.Mesh([0, 0, 0], [0, 0, 2 ** 32]), invalid],
    [() => new carom.Polygon([0, 0, 4, 4, 4, 0, 0, 4]), { code: "invalid_shape" }],
  ]) {
    assert.throws(call, error, String(call));
  }
  assert.deepEqual([world.size, world.body(ids[0]).position], [2, xy(0, 0)]);
});

test("use after close", () => {
  const [world] = twoBodies(),
    mask = carom.Mask.filled(2, 2),
    balls = new carom.BallSimulation();
  const snapshot = world.save(),
    other = new World(),
    kept = other.add({ shape: mask });
  for (const it of [world, mask, balls, snapshot, world]) it.close();
  for (const call of [
    () => world.detect(),
    () => world.pairs,
    () => mask.width,
    () => other.add({ shape: mask }),
    () => balls.scenery.size,
    () => other.restore(snapshot),
  ]) {
    assert.throws(call, { code: "closed" });
  }
  assert.equal(other.body(kept).shape.solidCount, 4);
});

test("callbacks may read but not change, and may throw", () => {
  const [world] = twoBodies();
  assert.equal(world.findAt(origin, { accept: (id) => world.has(id) }).length, 1);
  for (const accept of [() => world.close(), () => world.detect(), () => world.add({ shape })]) {
    assert.throws(() => world.findAt(origin, { accept }), { code: "busy" });
  }
  assert.throws(() => world.debugDraw({ circle: () => JSON.parse("{") }), SyntaxError);
  world.detect();
  assert.equal(world.pairs.length, 2);
});

test("results survive the growth of memory, even within a call", () => {
  const [world, ids] = twoBodies(),
    kept = [],
    before = heap().byteLength;
  world.detect();
  const { pairs, contacts } = world;
  const grow = () => {
    for (const size = heap().byteLength; heap().byteLength === size;) kept.push(carom.Mask.filled(4096, 4096));
    return true;
  };
  assert.equal(world.castRay(xy(-4, 0), origin, { accept: grow }).fraction, 0.5);
  const late = world.add({
    shape,
    position: {
      x: 7,
      get y() {
        return grow() && 8;
      },
    },
  });
  assert(heap().byteLength > before);
  assert.deepEqual([pairs, contacts.at(0).depth, world.body(late).position], [ids, 1, xy(7, 8)]);
  for (const mask of kept) mask.close();
});

test("calls leave nothing to free, even when they fail", () => {
  const [world, ids] = twoBodies(),
    before = heap().byteLength,
    large = new Float32Array(1 << 18);
  for (let i = 0; i < (2 * before) / large.byteLength; ++i) assert.throws(() => world.setPositions(ids, large));
  assert.equal(heap().byteLength, before);
});
