import assert from "node:assert/strict";
import test from "node:test";

import * as carom from "../dist/index.js";
import { near, xy, xyz } from "./support.js";

test("a crowd lands, rides its floor and is parted", () => {
  const world = new carom.World();
  const floor = world.add({ shape: new carom.Box(100, 2), position: xy(0, 2) });
  const crowd = { positions: new Float32Array([0, -1, 1, -1]), by: [0, 3, 0, 3], shapes: new carom.Circle(1) };
  crowd.moves = world.moveCrowd(crowd);
  assert.deepEqual([...crowd.moves.column("onFloor")], [1, 1]);
  world.setPosition(floor, xy(5, 2));
  world.moveCrowd(crowd);
  assert.equal(world.partCrowd(crowd), 0);
  [4.5, 0, 6.5, 0].forEach((wanted, i) => near(crowd.positions[i], wanted));
  assert.throws(() => world.moveCrowd({ ...crowd, by: [0, 1] }), /by has 1 items/);
  assert.throws(() => world.partCrowd({ ...crowd, positions: [0, 0] }), TypeError);
});

test("bodies in 3D pass through each other, and are then parted", () => {
  const world = new carom.World3();
  const bodies = [-3, 3].map((x) => world.add({ shape: new carom.Sphere(1), position: xyz(x, 0, 0) }));
  const crowd = { positions: new Float64Array([-3, 0, 0, 3, 0, 0]), by: [2.5, 0, 0, -2.5, 0, 0], bodies };
  near(world.moveCrowd(crowd).at(0).position.x, -0.5);
  world.partCrowd(crowd);
  near(crowd.positions[3], 1);
});

test("a crowd lists all that each enters", () => {
  const world = new carom.World();
  const coins = [20, 40, 60].map((x) => world.add({ shape: new carom.Circle(1), position: xy(x, 9), sensor: true }));
  const positions = new Float32Array([0, 0, 0, 9]),
    entered = [];
  world.moveCrowd({ positions, by: [100, 0, 100, 0], shapes: new carom.Circle(1), entered });
  assert.deepEqual(
    entered.map(({ member, body }) => [member, body]),
    coins.map((coin) => [1, coin]),
  );
  assert.deepEqual([...positions], [100, 0, 100, 9]);
});
