import assert from "node:assert/strict";
import test from "node:test";

import * as carom from "../dist/index.js";
import { answer, f32, put } from "../dist/codecs.js";
import { vec3 } from "../dist/generated_layouts.js";
import { scoped } from "../dist/runtime.js";
import { newDice, xy, xyz } from "./support.js";

test("a shift keeps touches and footings", () => {
  const world = new carom.World(),
    lift = world.add({ shape: new carom.Box(10, 2), position: xy(1000, 2) }),
    hero = world.add({ shape: new carom.Box(2, 2), position: xy(1000, 0), filter: { category: 2, collidesWith: 1 } });
  world.detect();
  assert.deepEqual(
    world.beginEventsBetween(2, ~0).map(({ a, b, categoryA }) => [a, b, categoryA]),
    [[hero, lift, 2]],
  );
  const { footing } = world.moveAndSlide(hero, xy(0, 1));
  world.shiftOrigin(xy(1000, 0));
  world.detect();
  assert.deepEqual([world.origin, world.endEventsBetween(2, 1)], [xyz(1000, 0, 0), []]);
  assert.deepEqual(world.contactsBetween(2, 1)[0].normal, xy(0, 1));
  world.setPosition(lift, xy(3, 2));
  assert.equal(world.moveAndSlide(hero, xy(0, 0), { footing }).position.x, 3);
});

test("vectors have the library's bits", () => {
  const roll = newDice(),
    part = () => (roll(2001) - 1000) / 7 ** roll(9),
    inC = (codec, name, ...given) => scoped(() => answer(codec, name, ...given.map((v) => put(vec3, v, "v"))));
  for (let i = 0; i < 300; ++i) {
    const [a, b] = [0, 1].map(() => xyz(part(), part(), part()));
    assert.deepEqual(
      [carom.dot(a, b), carom.cross(a, b), carom.length(a), carom.normalise(a)],
      [inC(f32, "dot3", a, b), inC(vec3, "cross3", a, b), inC(f32, "length3", a), inC(vec3, "normalise3", a)],
    );
  }
  assert.deepEqual([carom.cross(xy(4097, 4099), xy(4095, 4099)), carom.normalise(xy(0, -0))], [8198, xy(0, 0)]);
  assert.throws(() => carom.dot(xy(1, 2), xyz(1, 2, 3)), TypeError);
});

test("a world of maps", () => {
  const room = `<map tilewidth="8" tileheight="8"><objectgroup><object name="box" width="4" height="2"/></objectgroup></map>`,
    patterns = [{ regexp: "(\\d)_(\\d)", multiplierX: 8, multiplierY: 8 }],
    files = { "maps/all.world": JSON.stringify({ patterns }), "maps/1_0.tmx": room, "maps/2_0.tmx": room },
    level = carom.listLevels("maps/all.world", files)[1];
  assert.deepEqual([level.name, level.position, level.neighbours], ["2_0.tmx", xy(16, 0), ["1_0.tmx"]]);
  assert.equal(carom.loadMap("maps/all.world", files).layers[1].objects[0].centre.x, 18);
  const { shape, centre, angle } = carom.loadMap("maps/all.world", files, { level: level.name }).findObject("box"),
    world = new carom.World();
  world.add({ shape, position: centre, angle });
  assert.equal(world.findAt(xy(3.9, 1.9)).length, 1);
});
