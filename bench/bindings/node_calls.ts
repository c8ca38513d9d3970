// Times single calls of the npm package against Rapier's and three-mesh-bvh's, by turns.
import assert from "node:assert/strict";

import Rapier2 from "@dimforge/rapier2d-compat";
import Rapier3 from "@dimforge/rapier3d-compat";
import { Circle, Sphere, type Vec3, World, World3, init } from "carom";
import { meshFromGeometry } from "carom/three";
import { DoubleSide, Ray, TorusKnotGeometry } from "three";
import { MeshBVH, SAH } from "three-mesh-bvh";

const COUNT = 10_000,
  ROUNDS = 41;

let dice = 1;
const upTo = (range: number): number => (((dice = Math.imul(dice, 1664525) + 1013904223) >>> 8) / 2 ** 24) * range;
const times = <T>(make: (i: number) => T): T[] => Array.from({ length: COUNT }, (_, i) => make(i));
const spots = (range: number): Vec3[] => times(() => ({ x: upTo(range), y: upTo(range), z: upTo(range) }));

/** Each runner makes COUNT calls, and gives how many hit. */
function race(title: string, runners: Record<string, (round: number) => number>): void {
  const entries = Object.entries(runners).map(([name, run]) => ({ name, run, ms: [] as number[] }));
  for (let round = 0; round < ROUNDS; ++round) {
    const hits = entries.map(({ run, ms }) => {
      const start = performance.now(),
        count = run(round);
      ms.push(performance.now() - start);
      return count;
    });
    assert(Math.max(...hits) - Math.min(...hits) <= COUNT / 1000, `all hit alike, not ${hits}`);
  }
  const each = entries.map(({ ms }) => (ms.sort((a, b) => a - b)[ROUNDS >> 1] * 1e6) / COUNT);
  const ratio = (i: number): string => (i > 0 ? ` (ratio ${(each[i] / each[0]).toFixed(2)})` : "");
  console.log(`${title}: ${entries.map(({ name }, i) => `${name} ${each[i].toFixed(0)} ns${ratio(i)}`).join(", ")}`);
}

/** Of unit directions, and all of one length. */
function raysBetween(starts: Vec3[], aims: Vec3[], length: number): { from: Vec3; to: Vec3; way: Vec3 }[] {
  return starts.map((from, i) => {
    const [x, y, z] = [aims[i].x - from.x, aims[i].y - from.y, aims[i].z - from.z],
      span = Math.hypot(x, y, z),
      way = { x: x / span, y: y / span, z: z / span };
    return { from, way, to: { x: from.x + way.x * length, y: from.y + way.y * length, z: from.z + way.z * length } };
  });
}

function raceIn2d(): void {
  const places = [spots(2000), spots(2000)].map((all) => all.map(({ x, y }) => ({ x, y }))),
    world = new World(),
    peer = new Rapier2.World({ x: 0, y: 0 });
  const ids = [...world.addMany(times(() => ({ shape: new Circle(2) })))],
    colliders = times(() => peer.createCollider(Rapier2.ColliderDesc.ball(2)));
  race("setPosition in 2D", {
    Carom(round) {
      for (let i = 0; i < COUNT; ++i) world.setPosition(ids[i], places[round & 1][i]);
      return 0;
    },
    Rapier(round) {
      for (let i = 0; i < COUNT; ++i) colliders[i].setTranslation(places[round & 1][i]);
      return 0;
    },
  });
  peer.step();
  const [starts, aims] = [spots(2000), spots(2000)].map((all) => all.map((it) => ({ ...it, z: 0 })));
  const rays = raysBetween(starts, aims, 200).map((it) => ({ ...it, ray: new Rapier2.Ray(it.from, it.way) }));
  race("a ray among 10,000 circles", {
    Carom: () => rays.reduce((hits, { from, to }) => hits + +!!world.castRay(from, to), 0),
    Rapier: () => rays.reduce((hits, { ray }) => hits + +!!peer.castRayAndGetNormal(ray, 200, true), 0),
  });
}

function raceMovesIn3d(): void {
  const places = [spots(200), spots(200)],
    world = new World3(),
    peer = new Rapier3.World({ x: 0, y: 0, z: 0 });
  const ids = [...world.addMany(times(() => ({ shape: new Sphere(1) })))],
    colliders = times(() => peer.createCollider(Rapier3.ColliderDesc.ball(1)));
  race("setPosition in 3D", {
    Carom(round) {
      for (let i = 0; i < COUNT; ++i) world.setPosition(ids[i], places[round & 1][i]);
      return 0;
    },
    Rapier(round) {
      for (let i = 0; i < COUNT; ++i) colliders[i].setTranslation(places[round & 1][i]);
      return 0;
    },
  });
}

function raceRaysAtMesh(): void {
  const geometry = new TorusKnotGeometry(10, 3, 1000, 35).translate(15, 15, 15),
    world = new World3(),
    peer = new Rapier3.World({ x: 0, y: 0, z: 0 });
  world.add({ shape: meshFromGeometry(geometry), isStatic: true });
  const vertices = geometry.attributes.position.array as Float32Array;
  peer.createCollider(Rapier3.ColliderDesc.trimesh(vertices, Uint32Array.from(geometry.index!.array)));
  peer.step();
  const bvh = new MeshBVH(geometry, { strategy: SAH });
  const rays = raysBetween(spots(30), spots(30), 60).map((it) => {
    const three = new Ray();
    three.origin.copy(it.from);
    three.direction.copy(it.way);
    return { ...it, three, ray: new Rapier3.Ray(it.from, it.way) };
  });
  race("a ray at 70,000 triangles", {
    Carom: () => rays.reduce((hits, { from, to }) => hits + +!!world.castRay(from, to), 0),
    Rapier: () => rays.reduce((hits, { ray }) => hits + +!!peer.castRayAndGetNormal(ray, 60, true), 0),
    "three-mesh-bvh": () => rays.reduce((hits, { three }) => hits + +!!bvh.raycastFirst(three, DoubleSide, 0, 60), 0),
  });
}

await Promise.all([init(), Rapier2.init(), Rapier3.init()]);
raceIn2d();
raceMovesIn3d();
raceRaysAtMesh();
