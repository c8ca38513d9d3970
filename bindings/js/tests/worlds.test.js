import assert from "node:assert/strict";
import test from "node:test";

import * as carom from "../dist/index.js";
import { near, newDice, origin, tetrahedron, xy, xyz } from "./support.js";

const { Box, Circle, World } = carom;
const same = (a, b) => assert.deepEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)));
const bodies = (answers) => [...answers].map((answer) => answer?.body ?? 0);

for (const [Kind, Ball, vec, axes] of [
  [World, Circle, xy, 2],
  [carom.World3, carom.Sphere, xyz, 3],
]) {
  test(`a ${Kind.name}'s pairs and queries agree with brute force`, () => {
    const roll = newDice(),
      point = (range) => Array.from({ length: axes }, () => roll(range));
    const centres = Array.from({ length: 150 }, () => point(60)),
      radii = centres.map(() => 1 + roll(14));
    const squared = (i, j) => centres[i].reduce((sum, number, k) => sum + (number - centres[j][k]) ** 2, 0);
    const all = [...radii.keys()],
      near = (i, reach) => all.filter((j) => squared(i, j) <= (reach + radii[j]) ** 2);
    const world = new Kind();
    const ids = world.addMany(radii.map((radius, userData) => ({ shape: new Ball(radius), userData })));
    world.setPositions(ids, Float32Array.from(centres.flat()));
    world.detect({ sortPairs: true, profile: true });
    const expected = all.flatMap((i) =>
      near(i, radii[i])
        .filter((j) => j > i)
        .map((j) => [i, j]),
    );
    same(
      [...world.pairs],
      expected.flat().map((i) => ids[i]),
    );
    same(
      [...world.beginEvents.column("userDataB")],
      expected.map(([, j]) => j),
    );
    world.contacts.column("depth").forEach((depth, k) => {
      const [i, j] = expected[k];
      assert(Math.abs(radii[i] + radii[j] - Math.sqrt(squared(i, j)) - depth) < 1e-4);
    });
    same(world.contactsOf(ids[0]).length, near(0, radii[0]).length - 1);
    assert.deepEqual(world.ids, ids);
    assert(world.profile.boundsMs > 0);

    const { answers, starts } = world.findAtMany(centres.flat());
    same(
      [...answers.column("body")],
      all.flatMap((i) => near(i, 0)).map((j) => ids[j]),
    );
    same(bodies(world.findAt(vec(...centres[7]))), bodies(answers).slice(starts[7], starts[8]));
    const probes = centres.map((centre) => ({ shape: new Ball(2), position: vec(...centre) }));
    same(
      bodies(world.findTouchingMany(probes).answers),
      all.flatMap((i) => near(i, 2)).map((j) => ids[j]),
    );
    same(world.findTouching(new Ball(2), probes[0].position).length, near(0, 2).length);
    same(world.findIn({ min: origin, max: xyz(60, 60, 60) }).length, 150);
    same([...world.findInMany([0, 60, 99, 99].flatMap((side) => Array(axes).fill(side))).starts], [0, 150, 150]);

    const rays = Array.from({ length: 30 }, () => [point(200), point(100)]),
      flat = rays.flat(2);
    const each = (ask) => rays.map(([from, to]) => ask(vec(...from), vec(...to)));
    same(
      [...world.castRays(flat)],
      each((...ray) => world.castRay(...ray)),
    );
    same(
      [...world.castRaysAny(flat)].map(Boolean),
      each((...ray) => world.castRayAny(...ray)),
    );
    same([...world.castRaysAll(flat).answers], each((...ray) => world.castRayAll(...ray)).flat());
    same(
      [
        ...world.sweepMany(
          each((position) => ({ shape: new Ball(2), position })),
          rays.flatMap(([, by]) => by),
        ),
      ],
      each((from, by) => world.sweep(new Ball(2), from, by)),
    );
  });
}

test("the settings of a body", () => {
  const world = new World(),
    shape = new Box(10, 2),
    userData = Number.MAX_SAFE_INTEGER;
  const a = world.add({ shape, userData }),
    b = world.add({ shape, position: xy(9, 0) });
  const touching = () => (world.detect(), world.pairs.length > 0);
  assert(touching() && world.beginEvents.at(0).userDataA === userData && world.contactParts(a, b)[0].depth === 1);
  const region = { min: xy(-9, -9), max: xy(0, 0) };
  for (const set of [
    (on) => world.setIgnored(a, b, on),
    (on) => world.setEnabled(a, !on),
    (on) => (world.activeRegion = on ? region : null),
    (on) => world.setAngles([a], [on ? Math.PI / 2 : 0]),
  ]) {
    set(true);
    assert(!touching() && world.endEvents.length === 1);
    set(false);
    assert(touching());
  }
  world.activeRegion = region;
  world.setIgnored(a, b);
  same([world.activeRegion, ...world.ignoredPairs], [region, a, b]);
  const wanted = {
    shape: new Circle(5),
    position: xy(1, 2),
    angle: { cos: -1, sin: 0 },
    oneWay: xy(0, -1),
    group: 3,
    filter: { category: 2, collidesWith: 4 },
    userData: 5,
    sensor: true,
    bullet: true,
    stopAtSolid: true,
  };
  for (const [name, value] of Object.entries(wanted)) world[`set${name[0].toUpperCase()}${name.slice(1)}`](a, value);
  world.setStatic(a, true);
  assert.deepEqual(world.body(world.add(world.body(a))), { ...wanted, isStatic: true, enabled: true });
  world.setShapes([a, b], [shape, new Circle(9)]);
  world.setGroupZ(3, -2);
  world.setGroupEnabled(3, false);
  same([world.groupZ(3), world.groupEnabled(3), world.body(b).shape.radius], [-2, false, 9]);
  world.remove([a, b]);
  const reborn = world.add({ shape });
  same([world.size, world.has(b), world.has(reborn), carom.indexOf(reborn)], [2, false, true, carom.indexOf(b)]);
});

test("queries that only 2D has", () => {
  const world = new World(),
    shapes = [new Box(4, 4), new Box(4, 4), new Circle(1)];
  const [a, b, c] = world.addMany([0, 3, 20].map((x, i) => ({ shape: shapes[i], position: xy(x, 0), userData: i })));
  same([world.findTopmost(xy(1.5, 0)).body, ...bodies(world.findTopmostMany([20, 0, 9, 9]))], [b, c, 0]);
  same(
    world.findNearest(xy(15, 0), { count: 1e9, maxDistance: 11 }).map((near) => near.distance),
    [4, 10],
  );
  same([world.lineOfSight(xy(-9, 0), xy(9, 0)), ...world.linesOfSight([-9, 5, 9, 5])], [false, 1]);
  same([world.sweepBody(c, xy(-28, 0)).fraction, world.distanceBetween(b, c).distance], [0.5, 14]);
  same(world.timeOfImpact(b, xy(28, 0), c, xy(-28, 0)).fraction, 0.25);
  same(
    world.castRay(xy(-9, 0), xy(30, 0), { ignore: [a], accept: (_, data) => data !== 1, category: 1 << 31 }).body,
    c,
  );
  same(
    world.sweep(shapes[2], xy(18.5, 0), xy(0.25, 0), { tolerance: 9, role: "solid" })?.startedInside ?? false,
    false,
  );
});

test("maps and masks in a world", () => {
  const world = new World(),
    map = world.add({ shape: new carom.TileMap([{ roles: ["opaque", "trigger"] }], [{}]) });
  const seen = () => world.fieldOfView(map, 0, xy(0.5, 0.5), 4).length / 2;
  same(seen(), 49);
  world.setTile(map, 0, xy(2, 0), 1);
  assert(seen() < 49);
  const canvas = world.add({ shape: carom.Mask.filled(8, 8, false) });
  world.drawPixels(canvas, new Box(1, 1), xy(2.5, 0.5));
  world.detect();
  same([...world.enterEvents.column("tile")], [2, 0, 0, 1]);
  world.erasePixels(canvas, new Circle(9), origin);
  world.detect();
  same(
    [...world.exitEvents].map((event) => [event.body, event.map, event.wholeLayer]),
    [[canvas, map, true]],
  );
});

test("meshes in a world", () => {
  const world = new carom.World3(),
    body = world.add({ shape: tetrahedron(1) });
  world.setVertices(body, tetrahedron(2).vertices);
  world.setTransforms([body], [1, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 5]);
  same(world.triangleCorners(body, 3)[2], xyz(0, 0, 9));
  world.setRotation(body, { x: 1, y: 0, z: 0, w: 0 });
  same([world.triangleCorners(body, 3)[2], world.body(body).shape.axes[2]], [xyz(0, 0, 1), xyz(0, 0, 2)]);
});

test("the mover", () => {
  const world = new World(),
    hero = world.add({ shape: new Box(2, 2) });
  const ground = world.add({ shape: new Box(100, 2), position: xy(0, 41) });
  const coins = world.addMany(
    Array.from({ length: 30 }, (_, y) => ({ shape: new Circle(1), position: xy(0, y + 5), sensor: true })),
  );
  const move = world.moveAndSlide(hero, xy(0, 90));
  same([move.onFloor, move.floor.body, bodies(move.hits), bodies(move.entered)], [true, ground, [ground], [...coins]]);
  world.setPosition(hero, move.position);
  world.setPosition(ground, xy(5, 41));
  same(world.moveAndSlide(hero, xy(0, 1), { footing: move.footing }).position.x, 5);
  world.add({ shape: new Box(4, 2), position: xy(5, 40) });
  same(
    [0.5, 1.5].map((stepHeight) => world.moveAndSlide(hero, xy(4, 0.1), { stepHeight, snapDistance: 0 }).onWall),
    [true, false],
  );
  assert(world.pushOut({ shape: new Box(2, 2), position: xy(20, 39.5) }).isClear);
});

test("balls", () => {
  const balls = new carom.BallSimulation(),
    wall = balls.scenery.add({ shape: new Box(2, 50), position: xy(7, 0) });
  balls.setRestitution(wall, 0.5);
  const id = balls.add({ mass: 3 });
  balls.set(id, { ...balls.ball(id), velocity: xy(10, 0) });
  const snapshot = balls.save();
  balls.step(1);
  same([balls.hits.at(0).body, balls.hits.at(0).speed, ...balls.balls().column("velocity")], [wall, 10, -5, 0]);
  balls.remove(id);
  balls.settings = { gravity: xy(0, 1) };
  balls.restore(snapshot);
  same(
    [balls.has(id), balls.settings, balls.restitution(wall)],
    [true, { gravity: xy(0, 0), collisionBudget: 64, bounds: null }, 0.5],
  );
});

test("drawing", () => {
  const world = new World(),
    calls = [];
  const shapes = [
    new Circle(2),
    new carom.Capsule(origin, xy(0, 1), 3),
    new Box(1, 1),
    new carom.Chain([0, 0, 1, 1, 2, 0]),
    carom.Mask.filled(2, 3),
  ];
  world.addMany(shapes.map((shape, i) => ({ shape, position: xy(i * 50 - (i === 1 ? 50 : 0), 0) })));
  world.detect();
  world.debugDraw({
    circle: (centre, radius, style) => calls.push(radius, style.touching),
    capsule: (from, to) => calls.push(to.y),
    polygon: (points) => calls.push(points.length),
    polyline: (points) => calls.push(points.length),
    mask: (mask, pose) => calls.push(mask.height, pose.x),
    contact: (contact) => calls.push(contact.depth),
  });
  same(calls, [2, true, 1, 8, 6, 3, 200, 5]);
});

test("a sensor is measured on request", () => {
  for (const [world, shape] of [
    [new World(), new Circle(2)],
    [new carom.World3(), new carom.Sphere(2)],
  ]) {
    world.addMany([
      { shape, sensor: true },
      { shape, position: xyz(3, 0, 0) },
    ]);
    world.detect();
    same([world.contacts.at(0).sensor, world.contacts.at(0).depth], [true, 0]);
    world.detect({ sensorContacts: true });
    same([world.contacts.at(0).depth, world.contacts.at(0).wedged], [1, false]);
  }
});

test("a bullet stops and is teleported", () => {
  const world = new World();
  world.addMany([12, 30].map((x) => ({ shape: new Box(2, 20), position: xy(x, 0) })));
  const shot = world.add({ shape: new Circle(1), bullet: true, stopAtSolid: true });
  world.setPosition(shot, xy(40, 0));
  world.detect();
  assert(world.beginEvents.length === 1 && Math.abs(world.beginEvents.at(0).fraction - 0.25) < 1e-3);
  assert(world.body(shot).stopAtSolid && Math.abs(world.body(shot).position.x - 10) < 0.01);
  world.setStopAtSolid(shot, false);
  for (const jump of [() => world.teleport(shot, xy(50, 0)), () => world.teleportMany([shot], [-5, 0])]) {
    jump();
    world.detect();
    assert.equal(world.pairs.length, 0);
  }
  same([world.body(shot).position, world.body(shot).stopAtSolid], [xy(-5, 0), false]);
});

test("no room is told", () => {
  const ring = new carom.Polygon([-90, -90, 90, -90, 90, 90, -90, 90], [[-5, -5, 5, -5, 5, 5, -5, 5]]),
    [small, large] = [new Circle(4), new Circle(5.5)];
  same(
    ring.holes.map((hole) => [...hole].map(Math.abs)),
    [Array(8).fill(5)],
  );
  const world = new World();
  world.add({ shape: ring });
  same(
    [small, large].map((shape) => world.moveAndSlide({ shape }, xy(1, 0)).crushed),
    [false, true],
  );
  same(
    [carom.contact(ring, origin, small, xy(2, 0)).wedged, carom.contact(ring, origin, large, origin).wedged],
    [false, true],
  );
  assert.equal(carom.contact(ring, origin, small, origin), null);
  const stuck = world.add({ shape: large });
  world.detect();
  assert(world.contacts.at(0).wedged && world.pushOut(world.body(stuck)).isClear === false);
});

test("no room is told in 3D", () => {
  const corridor = new carom.Mesh(
      [-1, 1].flatMap((y) => [-50, y, -50, 50, y, -50, 0, y, 50]),
      [0, 1, 2, 3, 4, 5],
    ),
    world = new carom.World3();
  same(
    [0.9, 1.01].map((r) => carom.contact(corridor, origin, new carom.Sphere(r), xyz(0, 2 * (1.01 - r), 0)).wedged),
    [false, true],
  );
  world.addMany([{ shape: corridor }, { shape: new carom.Sphere(1.01) }]);
  world.detect();
  assert(world.contacts.at(0).wedged);
});

test("3D bullets, one-way bodies and the active region", () => {
  const world = new carom.World3();
  const wall = world.add({ shape: new carom.Box3(2, 20, 20), position: xyz(12, 0, 0), oneWay: xyz(-1, 0, 0) });
  const shot = world.add({ shape: new carom.Sphere(1), bullet: true, stopAtSolid: true });
  near(world.timeOfImpact(shot, xyz(10, 0, 0), wall, xyz(-10, 0, 0)).fraction, 0.5);
  assert.equal(world.timesOfImpact([shot, wall], [1, 0, 0, 0, 0, 0]).at(0), null);
  world.setPosition(shot, xyz(40, 0, 0));
  world.detect();
  near(world.contacts.at(0).fraction, 0.25);
  near(world.body(shot).position.x, 10);
  assert(world.castRay(xyz(0, 5, 0), xyz(20, 5, 0)) && !world.castRay(xyz(20, 5, 0), xyz(0, 5, 0)));
  world.teleport(shot, xyz(12, 0, 0));
  for (const [region, ids] of [
    [{ min: xyz(90, 0, 0), max: xyz(99, 1, 2) }, 0],
    [null, 2],
  ]) {
    world.activeRegion = region;
    world.detect();
    assert.deepEqual([world.activeRegion, world.pairs.length], [region, ids]);
  }
});

test("a 3D world is drawn in pieces or whole", () => {
  const world = new carom.World3(),
    drawn = new Set(),
    whole = [];
  world.addMany([{ shape: tetrahedron(4) }, { shape: new carom.Sphere(3), position: xyz(0, 0, 9) }]);
  world.debugDraw({
    polygon: (points, { tag }) => drawn.add(`${points.length} ${tag}`),
    sphere: ({ z }, radius) => drawn.add(`${z} ${radius}`),
  });
  assert.deepEqual([...drawn].sort(), ["9 10", "9 11", "9 12", "9 13", "9 3"]);
  world.debugDraw({ shape: (shape, { z }) => whole.push([shape.constructor, z]) });
  assert.deepEqual(whole, [
    [carom.Mesh, 0],
    [carom.Sphere, 9],
  ]);
});
