// The tour of tests/core/tour_test.cpp. It also runs from the tarball, and in a browser.
import * as carom from "carom";

import { newDice, tetrahedron, xy, xyz } from "./makers.js";

const { Box, Circle, indexOf } = carom;
const times = (length, make) => Array.from({ length }, (_, i) => make(i));

export function tour(options) {
  const roll = newDice(),
    quarters = (range) => roll(4 * range) / 4;
  const spot = (range) => xy(quarters(range), quarters(range));
  const spot3 = (range) => ({ ...spot(range), z: quarters(range) });
  let hash = 0;
  const note = (...numbers) => {
    for (const bits of new Uint32Array(Float32Array.from(numbers).buffer)) {
      hash = Math.imul(hash ^ bits, 16777619);
      hash ^= hash >>> 15;
    }
  };

  const world = new carom.World(options);
  const data = Uint8Array.from(times(256, () => [0, 0, 0, roll(5) > 0 ? 255 : 0]).flat());
  const shapes = [
    new Circle(6),
    new Box(10, 6),
    new carom.Capsule(xy(-4, 0), xy(4, 1), 3),
    new carom.Polygon([-8, -8, 8, -8, 8, 0, 0, 0, 0, 8, -8, 8]),
    new carom.Mask({ data, width: 16, height: 16 }),
    new carom.Compound([
      { shape: new Circle(6), position: xy(5, 0) },
      { shape: new Box(10, 6), position: xy(-5, 0) },
    ]),
  ];
  const map = new carom.TileMap(
    [{ columnStep: xy(16, 0), rowStep: xy(0, 16) }],
    [{}, { shape: new Circle(6), position: xy(8, 8) }],
  );
  map.setTiles(
    0,
    xy(0, 0),
    16,
    times(256, () => Math.max(roll(16), 13) - 13),
  );
  world.add({ shape: map, isStatic: true });
  const ids = world.addMany(
    times(90, (i) => ({ shape: shapes[i % 6], position: spot(256), angle: i % 5 ? 0 : quarters(6) })),
  );
  const detect = () => {
    world.detect();
    for (const { a, b, normal, depth, point, partB, tile } of world.contacts) {
      note(indexOf(a), indexOf(b), normal.x, normal.y, depth, point.x, point.y, partB, tile?.tile ?? 0);
    }
    note(world.beginEvents.length, world.endEvents.length);
  };
  const snapshot = world.save();
  times(3, () => {
    world.setPositions(
      ids,
      times(180, () => quarters(256)),
    );
    detect();
  });
  world.restore(snapshot);
  detect();
  times(30, () => {
    const hit = world.castRay(spot(256), spot(256));
    if (hit) note(indexOf(hit.body), hit.fraction, hit.normal.x, hit.normal.y);
    const move = world.moveAndSlide({ shape: shapes[1], position: spot(256) }, spot(32));
    note(move.position.x, move.position.y, move.onFloor);
  });

  const balls = new carom.BallSimulation({ bounds: { min: xy(0, 0), max: xy(96, 96) }, gravity: xy(0, 8) }, options);
  balls.addMany(times(30, () => ({ position: spot(96), velocity: spot(16), radius: 3 })));
  times(20, () => {
    balls.step(0.25);
    note(balls.hits.length);
  });
  for (const ball of balls.balls()) note(ball.position.x, ball.velocity.y);

  const solids = [
    new carom.Sphere(3),
    new carom.Box3(6, 4, 2),
    new carom.Capsule3(xyz(-3, 0, 0), xyz(3, 0, 0), 2),
    tetrahedron(9),
  ];
  const level = new carom.World3(options);
  times(40, (i) => level.add({ shape: solids[i % 4], position: spot3(24), rotation: { ...spot3(1), w: 1 } }));
  level.detect();
  for (const c of level.contacts) note(indexOf(c.a), indexOf(c.b), c.normal.z, c.depth, c.point.x, c.triangle);
  for (const hit of level.castRays(times(180, () => quarters(24)))) {
    if (hit) note(indexOf(hit.body), hit.fraction, hit.normal.y, hit.triangle);
  }
  return hash >>> 0;
}
