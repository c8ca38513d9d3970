import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import * as carom from "../dist/index.js";
import { heap } from "../dist/runtime.js";
import { project, xy } from "./support.js";

const { BallSimulation, Circle, Mask, Snapshot, World, World3 } = carom;
const known = [new carom.Chain([-9, 3, 0, 1, 9, 4])];
const fixture = (name) => readFileSync(new URL(`tests/fuzz/seeds/snapshot/${name.toLowerCase()}.snapshot`, project));

for (const [name, Kind] of Object.entries({ World, World3, Balls: BallSimulation })) {
  test(`version 1 of ${name} opens with the checksum of C++`, () => {
    const kept = new Kind(),
      header = readFileSync(new URL("tests/core/support/snapshots_version_1.hpp", project), "utf8");
    kept.restore(Snapshot.fromBytes(fixture(name), { known }));
    assert.equal(kept.checksum(), BigInt(header.match(`k${name}Checksum = (\\w+)`)[1]));
    assert.equal(kept.save().checksum(), kept.checksum());
    assert(fixture(name).equals(kept.save().toBytes({ known })));
  });
}

test("bad bytes are refused, and differences named", () => {
  const bytes = fixture("World"),
    level = Snapshot.fromBytes(bytes, { known }),
    world = new World();
  assert.throws(() => Snapshot.fromBytes(bytes.subarray(0, 99)), { code: "bad_format" });
  assert.throws(() => Snapshot.fromBytes(bytes), { message: new RegExp(carom.contentHash(known[0])) });
  assert.throws(() => Snapshot.fromBytes(bytes, { maxMemory: 9000 }), { code: "limit_exceeded" });
  for (const options of [{ known: [3] }, { base: 3 }, { knwon: [] }]) {
    assert.throws(() => Snapshot.fromBytes(bytes, options), TypeError);
  }
  assert.equal(level.firstDifference(Snapshot.fromBytes(level.toBytes({ base: level }), { base: level })), null);
  world.restore(level);
  world.setPosition(world.ids[4], xy(9, 9));
  assert.deepEqual(level.firstDifference(world.save()), { body: world.ids[4], field: "position" });
});

test("a loop of saves keeps the memory flat, and every snapshot", () => {
  const world = new World(),
    balls = new BallSimulation(),
    ground = world.add({ shape: Mask.filled(512, 512, true), isStatic: true });
  for (let i = 0; i < 1000; ++i) {
    world.add({ shape: new Circle(1), position: xy(300 + 3 * i, 0) });
    balls.add({ position: xy(3 * i, 0), velocity: xy(0, 1) });
  }
  const kept = [];
  let settled;
  for (let frame = 0; frame < 300; ++frame) {
    world.erasePixels(ground, new Circle(2), xy(frame - 150, frame % 90));
    balls.step(0.1);
    for (const it of [world, balls]) {
      const snapshot = it.save();
      if (frame % 17 < 2) kept.push([it, snapshot, it.checksum()]);
    }
    Snapshot.fromBytes(fixture("World3"));
    if (frame === 60) settled = heap().byteLength;
  }
  // Those frames' snapshots would take over 50 MB.
  assert(heap().byteLength < settled + 12e6, `it grew from ${settled} to ${heap().byteLength}`);
  for (const [it, snapshot, checksum] of [...kept, ...kept]) {
    it.restore(snapshot);
    assert.equal(it.checksum(), checksum);
  }
  assert.equal(world.save(kept[0][1]).checksum(), world.checksum());
  kept[2][1].close();
  assert.throws(() => world.restore(kept[2][1]), { code: "closed" });
});
