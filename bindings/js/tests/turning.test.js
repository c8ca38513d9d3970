import assert from "node:assert/strict";
import test from "node:test";

import * as carom from "../dist/index.js";
import { near, origin, xy, xyz } from "./support.js";

test("a sword stops at a post", () => {
  const world = new carom.World();
  const post = world.add({ shape: new carom.Circle(3), position: xy(0, 6) });
  const blade = new carom.Segment(xy(0, 0), xy(10, 0));
  const hit = world.sweepTurning(blade, xy(0, 0), xy(0, 0), Math.PI);
  assert.equal(hit.body, post);
  near(hit.fraction, 1 / 3);
  const there = carom.poseAlong(xy(0, 0), xy(0, 0), Math.PI, hit.fraction);
  near(carom.distanceBetween(blade, there, new carom.Circle(3), xy(0, 6)).distance, 0);
});

test("a sword stops at a ceiling", () => {
  const blade = new carom.Capsule3(origin, xyz(4, 0, 0), 0);
  const turn = xyz(0, 0, Math.PI / 2);
  const hit = carom.sweepTurning(blade, origin, origin, turn, new carom.Box3(20, 2, 2), xyz(0, 3, 0));
  near(hit.fraction, 1 / 3);
  near(carom.poseAlong(origin, origin, turn, hit.fraction).rotation.z, Math.sin(Math.PI / 12));
});
