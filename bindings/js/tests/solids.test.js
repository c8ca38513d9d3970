// The 3D shapes, and the queries that all of them answer.
import assert from "node:assert/strict";
import test from "node:test";

import * as carom from "../dist/index.js";
import { near, origin, tetrahedron, xy, xyz } from "./support.js";

const { Box3, Hull, Sphere, World3 } = carom;
const CUBE = Array.from({ length: 8 }, (_, i) => [4, 2, 1].map((bit) => (i & bit ? 1 : -1))).flat();
const invalid = { code: "invalid_argument" };
const drop = (world, x, z, filter) => world.castRay(xyz(x, 16, z), xyz(x, -16, z), filter);

test("hulls", () => {
  const hull = new Hull([0, 0, 0, ...CUBE]);
  assert.deepEqual([[...hull.vertices], hull.faceCount, hull.face(5).length], [CUBE, 6, 4]);
  assert.equal(new Hull(CUBE, { maxVertices: 4 }).vertices.length, 12);
  assert.equal(Hull.fromMesh(tetrahedron(2)).faceCount, 4);
  assert.throws(() => new Hull([]), { code: "invalid_shape" });
  assert.throws(() => Hull.fromMesh(hull), /not a mesh/);
  assert.throws(() => hull.face(6), invalid);
});

test("compounds name their parts", () => {
  const cylinder = new carom.Cylinder(1, 4),
    world = new World3();
  const inner = new carom.Compound3([{ shape: new Sphere(1) }, { shape: cylinder, position: xyz(5, 0, 0) }]);
  const body = world.add({
    shape: new carom.Compound3([{ shape: new Sphere(1), position: xyz(-9, 0, 0) }, { shape: inner }]),
  });
  near(drop(world, 5, 0).point.y, 2);
  assert.deepEqual(drop(world, 5, 0).subShape, { part: 1, innerPart: 1, cell: origin, piece: 0 });
  assert.deepEqual(world.body(body).shape.parts[1].shape.parts[1].shape, cylinder);
});

test("queries on two shapes", () => {
  const ground = new Box3(20, 2, 20),
    crate = new Hull(CUBE),
    above = xyz(0, 6, 0);
  const [manifold] = carom.contactParts(ground, origin, crate, xyz(0, 1.75, 0));
  assert.deepEqual([manifold.points.length, manifold.depths.length, manifold.normal.y], [4, 4, 1]);
  near(manifold.depths[3], 0.25);
  assert.equal(carom.contactParts(ground, origin, new Sphere(1), xyz(0, 1.5, 0))[0].depths.length, 1);
  near(carom.distanceBetween(ground, origin, crate, above).distance, 4);
  near(carom.sweep(crate, above, xyz(0, -8, 0), ground, origin).fraction, 0.5);
  near(carom.timeOfImpact(crate, above, xyz(0, -8, 0), ground, origin, xyz(0, 8, 0)).fraction, 0.25);
  near(carom.closestPoint(ground, origin, xyz(3, 9, 30)).z, 10);
  near(carom.closestPoint(new carom.Circle(2), origin, xy(0, 9)).y, 2);
  assert(carom.contains(crate, origin, xyz(1, 0, 0)) && !carom.contains(new carom.Circle(2), origin, xy(0, 9)));
});

test("queries of a world", () => {
  const world = new World3();
  const [ground, crate, ball] = world.addMany([
    { shape: new Box3(20, 2, 20) },
    { shape: new Box3(2, 2, 2), position: xyz(0, 1.75, 0) },
    { shape: new Sphere(1), position: xyz(8, 6, 0) },
  ]);
  assert.deepEqual(
    world.findNearest(xyz(8, 9, 0), { count: 3, maxDistance: 9 }).map(({ body }) => body),
    [ball, ground],
  );
  assert.deepEqual([...world.findNearestMany([8, 9, 0, 0, 4, 0]).answers.column("body")], [ball, crate]);
  near(world.distanceBetween(ground, ball).distance, 4);
  assert.equal(world.distancesBetween([ground, ball, ground, crate]).at(1).distance, 0);
  assert.equal(world.contactParts(ground, crate)[0].points.length, 4);
  assert.deepEqual([...world.linesOfSight([-5, 2, 0, 5, 2, 0, -5, 4, 0, 5, 4, 0])], [0, 1]);
  assert(world.lineOfSight(xyz(0, 2, 0), xyz(8, 6, 0)) && world.pushOut(crate).isClear);
  near(world.pushOut({ shape: new Sphere(1), position: xyz(-6, 1.5, 0) }).position.y, 2);
});

test("mesh options and tag filters", () => {
  const mesh = tetrahedron(8),
    inner = xyz(1, 1, 1),
    world = new World3();
  const [filled, sided, sparse] = [mesh.withFilled(true), mesh.withOneSided(true), mesh.withoutTags([13, 11])];
  assert.deepEqual(
    [filled.filled, filled.withFilled(null).filled, sided.oneSided, [...sparse.skippedTags]],
    [true, null, true, [11, 13]],
  );
  assert(carom.contains(filled, origin, inner) && !carom.contains(mesh, origin, inner));
  assert.deepEqual(
    [mesh, sided, sparse].map((it) => carom.castRay(inner, xyz(1, 1, 9), it, origin)?.tag),
    [13, undefined, undefined],
  );
  assert(carom.overlaps(mesh, origin, mesh, inner));
  world.add({ shape: mesh });
  assert.deepEqual(
    [{}, { skipTags: [13] }, { onlyTags: Uint32Array.of(11) }].map((filter) => drop(world, 1, 1, filter).tag),
    [13, 11, 11],
  );
  assert.throws(() => new carom.Mesh(CUBE, [0, 1, 2]).withFilled(true), { code: "invalid_shape" });
});

test("height fields", () => {
  const field = new carom.HeightField(3, [0, 2, 4, 0, 2, 4], { cellSize: xy(2, 1), tags: [5, 6] });
  assert.deepEqual([field.columns, field.rows, field.cellSize, field.heightAt(3, 0.5)], [3, 2, xy(2, 1), 3]);
  const world = new World3(),
    ground = world.add({ shape: field }),
    kept = field.copy();
  assert.deepEqual([drop(world, 3, 0.25).tag, drop(world, 3, 0.25).subShape.cell], [6, xyz(1, 0, 0)]);
  world.setHeights(ground, 1, 0, 2, [8, 8, 8, 8]);
  world.setCellTags(ground, 1, 0, 1, [7]);
  assert.deepEqual([drop(world, 3, 0.25).point.y, drop(world, 3, 0.25).tag], [8, 7]);
  field.setHeights(0, 0, 1, [-Infinity]);
  field.setCellTags(0, 0, 1, Uint8Array.of(9));
  assert.deepEqual([field.heightAt(1, 0.5), kept.heightAt(1, 0.5)], [-Infinity, 1]);
  assert.deepEqual([...field.readHeights(1, 0, 2, 2), ...field.readCellTags(0, 0, 2, 1)], [2, 4, 2, 4, 9, 6]);
  assert.throws(() => new carom.HeightField(2, [0, NaN, 0, 0]), invalid);
  assert.throws(() => field.readHeights(2, 0, 2, 1), invalid);
  assert.throws(() => field.setCellTags(0, 0, 1, [256]), invalid);
});

test("voxels", () => {
  const voxels = new carom.Voxels(xyz(1, 2, 1)),
    first = xyz(-1, 0, 0),
    block = Uint16Array.from({ length: 24 }, (_, i) => i + 1);
  voxels.setVoxels(first, 4, 3, block);
  assert.deepEqual([voxels.readVoxels(first, 4, 3, 2), voxels.voxelAt(xyz(0, 1, 2))], [block, 22]);
  voxels.setVoxel(xyz(40, 2, 0), 9);
  voxels.fillVoxels(xyz(4, 0, 0), xyz(5, 0, 2), 8);
  assert.deepEqual(
    [voxels.solidCount, voxels.firstCell, voxels.lastCell, voxels.chunks.length],
    [31, first, xyz(40, 2, 2), 9],
  );
  assert.deepEqual([voxels.cornerOf(xyz(1, 1, 1)), voxels.cellAt(xyz(1, 2, -1))], [voxels.cellSize, xyz(1, 1, -1)]);
  const world = new World3(),
    body = world.add({ shape: voxels });
  assert.deepEqual([...world.castRays([-0.5, 16, 0.5, -0.5, 0, 0.5]).column("subShape")], [0, 0, -1, 1, 0, 0]);
  world.setVoxel(body, xyz(-1, 1, 0), 0);
  assert.equal(drop(world, -0.5, 0.5).tag, 1);
  world.setVoxels(body, first, 1, 1, [1, 1, 1]);
  assert.equal(drop(world, -0.5, 0.5).point.y, 6);
  world.fillVoxels(body, first, xyz(50, 9, 9), 0);
  assert.deepEqual([world.body(body).shape.solidCount, voxels.solidCount], [0, 31]);
});

test("nodes are chosen and vertices mapped", () => {
  const obj = new TextEncoder().encode(
    "o a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no b\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 4 6 5\n",
  );
  assert.deepEqual(
    carom.decodeMesh(obj, { nodes: ["b"] }).tags.map(({ name }) => name),
    ["b"],
  );
  const {
    mesh,
    vertexMaps: [{ welded }],
  } = carom.loadMesh("two.obj", { "two.obj": obj }, { skipNodes: ["b"], mapVertices: true });
  assert.deepEqual([mesh.vertices[3 * welded[2] + 1], welded[5]], [1, 0xffffffff]);
  assert.throws(() => carom.decodeMesh(obj, { node: ["b"] }), /"node"/);
});

test("collision marks", () => {
  const files = { "rock.obj": "o rock\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\no UCX_rock\nf 1 2 3\nf 1 2 4\n" };
  const { shape, partNames } = carom.loadMesh("rock.obj", files);
  assert.deepEqual([shape.parts.map((part) => part.shape.constructor), partNames], [[Hull], ["UCX_rock"]]);
  assert.deepEqual(carom.loadScene3("rock.obj", files).partNames(0), partNames);
  assert.equal(carom.loadMesh("rock.obj", files, { marks: false }).shape.triangleCount, 3);
});

test("a height field from an image", () => {
  // Two rows of 16-bit grey: 0 and 1, then 0 and 65,535.
  const png = Buffer.from(
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACEAAAAAAHTY67AAAAEElEQVR4nGNgYGBgBOL//wEDDQIAQaqrqwAAAABJRU5ErkJggg==",
    "base64",
  );
  const field = carom.decodePngHeightField(png, { cellSize: xy(2, 3), low: -1, high: 65534 });
  field.readHeights(0, 0, 2, 2).forEach((height, i) => near(height, [-1, 0, -1, 65534][i]));
  assert.deepEqual([field.cellSize, carom.loadPngHeightField("a.png", { "a.png": png }).heightAt(1, 1)], [xy(2, 3), 1]);
});

test("a 3D scene keeps its active region", () => {
  const world = new World3();
  world.activeRegion = { min: xyz(0, 1, 2), max: xyz(3, 4, 5) };
  assert.deepEqual(carom.loadScene3("a.json", { "a.json": carom.saveScene(world) }).activeRegion, world.activeRegion);
});

test("the nodes of a glTF", () => {
  const gltf = { asset: { version: "2.0" }, nodes: [{ name: "start", translation: [1, 2, 3] }] };
  const model = carom.loadMesh("a.gltf", { "a.gltf": JSON.stringify(gltf) });
  assert.deepEqual(
    [model.nodes.length, model.findNode("start").position, model.findNode("end")],
    [1, xyz(1, 2, 3), undefined],
  );
});
