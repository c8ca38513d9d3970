import assert from "node:assert/strict";
import test from "node:test";

import * as three from "three";

import { World3, castRay } from "../dist/index.js";
import { hullFromGeometry, meshFromGeometry, meshFromScene } from "../dist/three.js";
import { near, newDice, origin, xyz } from "./support.js";

test("a geometry gives the triangles that it draws, however they are stored", () => {
  const box = new three.BoxGeometry(2, 2, 2),
    corners = box.attributes.position;
  const padded = new Int16Array(4 * corners.count).map((_, i) => 32767 * (corners.array[3 * (i >> 2) + (i & 3)] ?? 0));
  const quantized = box.clone();
  quantized.setAttribute(
    "position",
    new three.InterleavedBufferAttribute(new three.InterleavedBuffer(padded, 4), 3, 0, true),
  );
  for (const geometry of [box, box.toNonIndexed(), quantized]) {
    const mesh = meshFromGeometry(geometry);
    assert.equal(mesh.triangleCount, 12);
    near(castRay(xyz(0.2, 5, 0.1), xyz(0.2, 0, 0.1), mesh, origin).point.y, 1);
    assert.equal(hullFromGeometry(geometry).vertices.length, 24);
  }
  box.setDrawRange(6, 13);
  assert.equal(meshFromGeometry(box).triangleCount, 4);
  assert.throws(() => meshFromGeometry(new three.Mesh(box)), /BufferGeometry/);
  assert.throws(() => meshFromScene(box), /Object3D/);
});

test("rays meet a scene where three.js has them meet it", () => {
  const scene = new three.Scene(),
    group = new three.Group(),
    material = new three.MeshBasicMaterial();
  const [mirrored, hidden, morphed] = [0, 1, 2].map(() => new three.Mesh(new three.BoxGeometry(3, 4, 5), material));
  const many = new three.InstancedMesh(new three.IcosahedronGeometry(2), material, 3);
  for (let i = 0; i < 3; ++i) many.setMatrixAt(i, new three.Matrix4().makeTranslation(5 * i - 5, -6, 0));
  mirrored.scale.x = -2;
  hidden.visible = false;
  hidden.position.z = 6;
  morphed.geometry.morphAttributes.position = [morphed.geometry.clone().translate(0, 12, 0).attributes.position];
  morphed.morphTargetInfluences = [0.5];
  group.add(mirrored, hidden, many).rotation.set(0.3, 0.5, 0);
  scene.add(group, morphed, new three.Line(new three.BoxGeometry(9, 9, 9)));

  const { mesh, tags } = meshFromScene(scene),
    world = new World3(),
    roll = newDice(),
    met = new Set();
  world.add({ shape: mesh });
  for (let i = 0; i < 300; ++i) {
    const [from, aim] = [0, 1].map(() => new three.Vector3(roll(97) / 7 - 7, roll(97) / 5 - 9, roll(97) / 19 - 2));
    const { ray } = new three.Raycaster(from.setZ(30), aim.sub(from).normalize());
    const [wanted] = new three.Raycaster(ray.origin, ray.direction).intersectObjects([mirrored, morphed, many]);
    const hit = world.castRay(from, ray.at(99, new three.Vector3()), { skipBackFaces: true });
    assert.equal(!hit, !wanted);
    if (!hit) continue;
    near(wanted.point.distanceTo(hit.point), 0);
    assert(tags[hit.tag].object === wanted.object && tags[hit.tag].instance === (wanted.instanceId ?? null));
    met.add(hit.tag);
  }
  assert.equal(met.size, 5);
  assert.equal(meshFromScene(scene, { accept: (object) => object !== many }).tags.length, 3);
});
