// Pushes, and the mover in 3D.
import assert from "node:assert/strict";
import test from "node:test";

import * as carom from "../dist/index.js";
import { xy, xyz } from "./support.js";

test("a fast piston pushes, crushes, and shoves a crate", () => {
  const world = new carom.World();
  const piston = world.add({ shape: new carom.Box(1, 8), position: xy(-2, 0) }),
    hero = world.add({ shape: new carom.Box(2, 2) }),
    crate = world.add({ shape: new carom.Box(2, 2), position: xy(6, 0), filter: { category: 2, collidesWith: 1 } });
  assert(world.fits({ shape: new carom.Box(3, 2) }, hero) && !world.fits({ shape: new carom.Box(6, 2) }, hero));
  const { footing } = world.moveAndSlide(hero, xy(0, 0));
  const move = (options) => world.moveAndSlide(hero, xy(0, 0), { footing, ...options });
  world.setPosition(piston, xy(2, 0));
  assert.deepEqual([move().position, move().wall.body, move().ceiling], [xy(3.5, 0), piston, null]);
  assert.deepEqual(move({ pushedBySolids: false }).position, xy(0, 0));
  world.setPosition(piston, xy(3.5, 0));
  assert.deepEqual(move().crushers, [piston, crate]);
  assert.deepEqual(move({ pushable: 2 }).pushed, [{ body: crate, position: xy(7, 0) }]);
});

test("a character rides a lift in 3D", () => {
  const world = new carom.World3();
  const lift = world.add({ shape: new carom.Box3(9, 2, 9) }),
    hero = world.add({ shape: new carom.Box3(1, 2, 1), position: xyz(0, 2, 0) });
  const { footing } = world.moveAndSlide(hero, xyz(0, -1, 0));
  world.setPosition(lift, xyz(0, 3, 1));
  const { position, velocity, floorVelocity, floor } = world.moveAndSlide(hero, xyz(1, -1, 0), { footing });
  assert.deepEqual([position, velocity, floorVelocity, floor.body], [xyz(1, 5, 1), xyz(1, 0, 0), xyz(0, 3, 1), lift]);
  assert(!world.fits({ shape: new carom.Sphere(1), position: xyz(0, 3, 0) }));
});
