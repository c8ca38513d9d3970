import { putFloats } from "./arrays.js";
import { answer, tuple, whole } from "./codecs.js";
import * as L from "./layouts.js";
import { scoped } from "./runtime.js";
import type { Shape3 } from "./shape.js";
import { body3, part3, place3, shape3 } from "./shape_layouts.js";
import { SpatialWorld } from "./spatial_world.js";
import type * as T from "./types.js";
import { newHome, putId } from "./world_base.js";

/** A set of 3D bodies, and what touches among them. Two meshes are never a pair. */
export class World3 extends SpatialWorld<{
  vec: T.Vec3;
  pose: T.Pose3;
  shape: Shape3;
  part: T.Part3;
  body: T.Body3;
  contact: T.Contact3;
  overlap: T.Overlap3;
  hit: T.Hit3;
}> {
  constructor(options: T.WorldOptions = {}) {
    super(newHome(3, options), {
      axes: 3,
      prefix: "world3",
      shapeDestroyer: "shape3_destroy",
      place: place3,
      vec: L.vec3,
      bounds: L.bounds3,
      shape: shape3,
      part: part3,
      body: body3,
      contact: L.contact3,
      overlap: L.overlap3,
      hit: L.hit3,
    });
  }

  setRotation(id: T.Id, rotation: T.Quat): void {
    this.setOne("rotation", id, L.quat, rotation);
  }

  setRotations(ids: T.Ids, rotations: T.Floats): void {
    this.setEach("rotations", ids, rotations, 4);
  }

  /** Twelve numbers for each mesh: where x, y and z go, and then its position. */
  setTransforms(ids: T.Ids, transforms: T.Floats): void {
    this.setEach("transforms", ids, transforms, 12);
  }

  setVertices(id: T.Id, vertices: T.Floats): void {
    this.edit("world3_set_vertices", () => [putId(id), ...putFloats(vertices, 3, "vertices")]);
  }

  triangleCorners(id: T.Id, triangle: number): T.Vec3[] {
    return scoped(() =>
      answer(tuple(L.vec3, 3), "world3_triangle_corners", this.reading(), putId(id), whole(triangle, "triangle")),
    );
  }
}
