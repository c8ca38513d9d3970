import assert from "node:assert/strict";
import test from "node:test";

import * as carom from "../dist/index.js";
import { newDice, origin, tetrahedron, xy, xyz } from "./support.js";

const { Box, Circle, Mask } = carom;
// Without the sign of any zero.
const same = (a, b) => assert.deepEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)));

test("pairs of 2D shapes", () => {
  const a = new Box(4, 4),
    b = new Box(2, 2);
  assert(!carom.overlaps(a, origin, b, xy(3.1, 0)) && carom.overlaps(a, { ...origin, angle: 0.7 }, b, xy(3.1, 0)));
  same(carom.contact(a, origin, b, xy(2.5, 0)).normal, xy(1, 0));
  assert.equal(carom.contact(a, origin, b, xy(9, 0)), null);
  assert.equal(carom.contactParts(a, origin, b, xy(2.5, 0))[0].points.length, 2);
  same(carom.boundsOf(new Box(4, 2), { x: 1, y: 1, angle: { cos: 0, sin: 1 } }), { min: xy(0, -1), max: xy(2, 3) });
  same(carom.distanceBetween(a, origin, new Circle(1), xy(10, 0)), {
    distance: 7,
    pointA: xy(2, 0),
    pointB: xy(9, 0),
    partA: 0,
    partB: 0,
    tile: null,
    subShapeA: { part: 0, innerPart: 0, cell: origin, piece: 0 },
    subShapeB: { part: 0, innerPart: 0, cell: origin, piece: 0 },
  });
  assert.equal(carom.castRay(xy(-6, 0), xy(2, 0), new carom.Segment(xy(0, -1), xy(0, 1)), origin).fraction, 0.75);
  assert.equal(carom.sweep(a, origin, xy(14, 0), b, xy(10, 0)).fraction, 0.5);
  assert.equal(carom.timeOfImpact(a, origin, xy(14, 0), b, xy(10, 0), xy(-14, 0)).fraction, 0.25);
  same(carom.part(xy(1, 0), 4, 3, 1), { moveA: xy(-1, 0), moveB: xy(3, 0) });
  same(carom.bounce(xy(1, 0), xy(2, 0), 1, origin, 1), { velocityA: xy(0, 0), velocityB: xy(2, 0), impulse: 2 });
});

test("shapes come back as they went in", () => {
  const plain = [
    new Circle(1),
    new Box(2, 3),
    new carom.Capsule(xy(1, 2), xy(3, 4), 5),
    new carom.Segment(xy(1, 2), xy(3, 4)),
  ];
  const held = [new carom.Polygon([0, 0, 2, 0, 4, 0, 0, 4]), new carom.Chain([1, 2, 3, 4]), Mask.filled(2, 3)];
  const shapes = new carom.Compound([...plain, ...held].map((shape) => ({ shape }))).parts.map((part) => part.shape);
  assert.deepEqual(shapes.slice(0, 4), plain);
  same(
    [shapes[4].points.length, shapes[4].convex, [...shapes[5].points], shapes[6].height],
    [6, true, [1, 2, 3, 4], 3],
  );
});

test("masks", () => {
  const data = Uint8ClampedArray.of(9, 9, 9, 255, 0, 0, 0, 100, 1, 2, 3, 255);
  const keyed = new Mask({ data, width: 3, height: 1 }, { threshold: 100, colorKey: [1, 2, 3] });
  same([...keyed.flipped({ x: true }).toArray()], [0, 1, 1]);
  const mask = Mask.filled(4, 4),
    before = mask.copy();
  mask.erase(new Box(2, 2), xy(1, 1));
  same([mask.solidCount, before.solidCount, mask.solid(3, 3), mask.scaled(2).scale], [12, 16, false, xy(2, 2)]);
  same(
    mask.cut(2, 2).map((frame) => frame.solidCount),
    [4, 4, 4, 0],
  );
  same(
    mask.cut(1, 1, { margin: 1, spacing: 1 }).map((frame) => frame.solidCount),
    [1, 1, 1, 0],
  );
  for (const side of [0, 5]) assert.throws(() => mask.cut(side, 1), { code: "invalid_argument" });
  assert.equal(mask.cropped({ x: 2, y: 1, width: 2, height: 3 }).solidCount, 2);
  assert.equal(carom.overlapArea(mask, origin, before, xy(1, 0)), 8);
  same(carom.firstOverlap(mask, origin, before, xy(1, 0)), xy(1, 0));
  mask.draw(mask, xy(2, 2));
  assert.equal(mask.solidCount, 16);
});

test("tile maps", () => {
  const layers = [
    { columnStep: xy(8, 0), rowStep: xy(0, 8) },
    { roles: ["opaque"], objects: [{ shape: new Circle(2) }] },
  ];
  const map = new carom.TileMap(layers, [{}, { shape: new Circle(3), userData: 7 }]);
  map.setTiles(0, xy(-1, 0), 2, Uint16Array.of(1, 0, 2, 1));
  map.setTile(0, xy(1, 1), 2);
  same([...map.copy().tilesIn(0, { x: -1, y: 1, width: 3, height: 1 })], [2, 1, 2]);
  same([map.tileAt(0, xy(-1, 0)), map.cornerOf(0, xy(2, 1)), map.cellAt(0, xy(-1, 17))], [1, xy(16, 8), xy(-1, 2)]);
  same(
    map.tiles.map((tile) => [tile.shape?.radius, tile.userData]),
    [
      [null, 0],
      [3, 7],
    ],
  );
  same([map.layers[1].roles, map.layers[1].objects[0].shape.radius], [["opaque"], 2]);
  same(carom.castRay(xy(-4, -9), xy(-4, 9), map, origin).tile, { cell: xy(-1, 0), layer: 0, tile: 1 });
});

test("batches agree with brute force", () => {
  const roll = newDice(),
    [x, y, radius] = [200, 200, 40].map((n) => Float32Array.from({ length: 300 }, () => roll(n)));
  const touch = (i, j) => (x[i] - x[j]) ** 2 + (y[i] - y[j]) ** 2 <= (radius[i] + radius[j]) ** 2;
  const all = [...x.keys()],
    circles = { x, y, radius };
  same(
    [...carom.findPairs(circles, circles)],
    all.flatMap((i) => all.filter((j) => touch(i, j)).flatMap((j) => [i, j])),
  );
  same(
    [...carom.findOverlaps(new Circle(radius[0]), xy(x[0], y[0]), circles)],
    all.filter((j) => touch(0, j)),
  );
  const parts = all.map((i) => ({ shape: new Circle(radius[i]), position: xy(x[i], y[i]) }));
  same(
    [
      ...carom.findContacts(
        parts,
        all.flatMap((j) => [0, j]),
      ),
    ].map(Boolean),
    all.map((j) => touch(0, j)),
  );
  same([...carom.findOverlaps(new Box(1, 1), origin, { x: [2, 3], y: [0, 0], width: [3, 3], height: [1, 1] })], [0]);
});

test("meshes", () => {
  const mesh = tetrahedron(8),
    wide = mesh.scaled(xyz(2, 1, 1)),
    ball = new carom.Sphere(2);
  same([mesh.isClosed(), mesh.triangles.at(-1)], [true, { corners: [1, 2, 3], tag: 13 }]);
  mesh.setVertices(mesh.vertices.map((number) => 2 * number));
  same([wide.axes[0], wide.copy().vertices[3]], [xyz(2, 0, 0), 8]);
  same(carom.triangleCorners(mesh, xyz(0, 0, 1), 3)[2], xyz(0, 0, 17));
  same(carom.boundsOf(mesh, { ...origin, rotation: carom.quatAbout(xyz(0, 0, 1), Math.PI / 2) }).min, xyz(-16, 0, 0));
  assert(carom.overlaps(mesh, origin, ball, origin) && carom.contact(mesh, origin, ball, xyz(1, 1, -1.5)).tag === 10);
  assert.equal(carom.castRay(xyz(4, 4, -1), xyz(4, 4, 1), mesh, origin).barycentrics[0], 0.5);
  assert.equal(carom.sweep(ball, xyz(1, 1, -6), xyz(0, 0, 8), mesh, origin).fraction, 0.5);
});
