// Islands, outlines and visibility.
import assert from "node:assert/strict";
import test from "node:test";

import * as carom from "../dist/index.js";
import { xy, xyz } from "./support.js";

test("a piece of a mask comes loose, and has an outline", () => {
  const beam = carom.Mask.filled(10, 2),
    world = new carom.World();
  beam.erase(new carom.Box(2, 8), xy(2, 0));
  const outlines = carom.traceOutlines(beam, 0.5);
  assert.deepEqual([outlines.length, [...outlines[1].points]], [2, [3, -1, 5, -1, 5, 1, 3, 1]]);

  const ground = world.add({ shape: beam, position: xy(100, 0) });
  const [island] = world.findIslands(ground, { anchor: { min: xy(104, -1), max: xy(105, 1) } });
  assert.deepEqual(island, { cell: xy(0, 0), first: xy(0, 0), last: xy(5, 1), size: 12 });
  const part = world.takeIsland(ground, island.cell);
  assert.deepEqual([part.position, part.shape.solidCount], [xy(98, 0), 12]);
  assert.equal(world.findAt(xy(98, 0)).length, 0);
  assert.equal(world.add({ ...part }), world.findAt(xy(98, 0))[0].body);

  assert.deepEqual(carom.takeIsland(beam, carom.findIslands(beam)[0].cell).position, xy(4, 0));
  assert.throws(() => carom.takeIsland(beam, xy(8, 0)), /8, 0 is empty/);
  assert.throws(() => carom.findIslands(new carom.Circle(1)), TypeError);
});

test("a voxel comes loose", () => {
  const voxels = new carom.Voxels(xyz(1, 1, 1)),
    world = new carom.World3();
  voxels.fillVoxels(xyz(0, 0, 0), xyz(3, 0, 3), 1);
  voxels.setVoxel(xyz(1, 5, 1), 2);
  const ground = world.add({ shape: voxels, position: xyz(0, 10, 0) });
  const part = world.takeIsland(ground, world.findIslands(ground)[0].cell);
  assert.deepEqual([part.position, part.shape.voxelAt(xyz(0, 0, 0))], [xyz(1, 15, 1), 2]);
  assert.deepEqual(carom.takeIsland(voxels, carom.findIslands(voxels)[0].cell).position, xyz(1, 5, 1));
  assert.equal(voxels.solidCount, 16);
});

test("a cone of light ends on a wall", () => {
  const world = new carom.World();
  const wall = world.add({ shape: new carom.Box(2, 100), position: xy(6, 0) });
  const lit = world.visibilityPolygon(xy(1, 0), { cone: Math.PI / 2 });
  assert.deepEqual([...lit].map(Math.round), [1, 0, 5, -4, 5, 4]);
  assert.equal(world.visibilityPolygon(xy(6, 0)).length, 0);
  assert(world.visibilityPolygon(xy(6, 0), { radius: 9 }, { ignore: [wall] }).length > 100);
});
