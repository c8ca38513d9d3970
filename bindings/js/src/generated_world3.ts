// Generated from include/carom/c by ./dev generate. Do not edit.
import * as A from "./arrays.js";
import * as C from "./codecs.js";
import * as F from "./forms.js";
import * as L from "./generated_layouts.js";
import * as P from "./placing.js";
import * as Q from "./questions.js";
import type * as T from "./types.js";
import { scoped } from "./runtime.js";
import { Shape3 } from "./shape.js";
import { SpatialWorld } from "./spatial_world.js";
import { Lists, Table } from "./table.js";

export abstract class World3Calls extends SpatialWorld<3> {
  setPosition(id: T.Id, position: T.Vec3): void {
    this.edit("world3_set_positions", () => [C.put(C.id, id, "id"), C.put(L.vec3, position, "position"), 1]);
  }
  /** Moves bodies. The last value given for an id stands. */
  setPositions(ids: T.Ids, positions: T.Floats): void {
    this.edit("world3_set_positions", () => {
      const [address, count] = A.putIds(ids, "ids", 1);
      return [address, A.sized(A.putFloats(positions, 3, "positions"), count, "positions"), count];
    });
  }
  teleport(id: T.Id, position: T.Vec3): void {
    this.edit("world3_teleport", () => [C.put(C.id, id, "id"), C.put(L.vec3, position, "position"), 1]);
  }
  /** Moves bodies so that a bullet meets nothing on the jump. */
  teleportMany(ids: T.Ids, positions: T.Floats): void {
    this.edit("world3_teleport", () => {
      const [address, count] = A.putIds(ids, "ids", 1);
      return [address, A.sized(A.putFloats(positions, 3, "positions"), count, "positions"), count];
    });
  }
  setRotation(id: T.Id, rotation: T.Quat): void {
    this.edit("world3_set_rotations", () => [C.put(C.id, id, "id"), C.put(L.quat, rotation, "rotation"), 1]);
  }
  /** Turns bodies, each to a quaternion. */
  setRotations(ids: T.Ids, rotations: T.Floats): void {
    this.edit("world3_set_rotations", () => {
      const [address, count] = A.putIds(ids, "ids", 1);
      return [address, A.sized(A.putFloats(rotations, 4, "rotations"), count, "rotations"), count];
    });
  }
  setShape(id: T.Id, shape: Shape3): void {
    this.edit("world3_set_shapes", () => [C.put(C.id, id, "id"), C.put(F.shape3, shape, "shape"), 1]);
  }
  /** Gives bodies other shapes. */
  setShapes(ids: T.Ids, shapes: readonly Shape3[]): void {
    this.edit("world3_set_shapes", () => {
      const [address, count] = A.putIds(ids, "ids", 1);
      return [address, A.sized(A.putItems(F.shape3, shapes, "shapes"), count, "shapes"), count];
    });
  }
  /** Sets the side from which a body blocks, in its own frame; zero means all. */
  setOneWay(id: T.Id, oneWay: T.Vec3): void {
    this.edit("world3_set_one_way", () => [C.put(C.id, id, "id"), C.put(L.vec3, oneWay, "oneWay")]);
  }
  /** Makes a body a bullet or not. Its way starts afresh from where it is, and its shape must be one that can be
   * swept. */
  setBullet(id: T.Id, bullet: boolean): void {
    this.edit("world3_set_bullet", () => [C.put(C.id, id, "id"), C.flag(bullet, "bullet")]);
  }
  /** Sets whether a detect moves a bullet back to where it first met a body that is no sensor. */
  setStopAtSolid(id: T.Id, stop: boolean): void {
    this.edit("world3_set_stop_at_solid", () => [C.put(C.id, id, "id"), C.flag(stop, "stop")]);
  }
  /** Makes this point the origin, by taking it off every position. Touches, bullets and footings carry on. */
  shiftOrigin(origin: T.Vec3): void {
    this.edit("world3_shift_origin", () => [C.put(L.vec3, origin, "origin")]);
  }
  /** Gives each mesh a matrix and a position, and clears its rotation. A transform is where x, y and z go, and then
   * the position. */
  setTransforms(ids: T.Ids, transforms: T.Floats): void {
    this.edit("world3_set_transforms", () => {
      const [address, count] = A.putIds(ids, "ids", 1);
      return [address, A.sized(A.putFloats(transforms, 12, "transforms"), count, "transforms"), count];
    });
  }
  /** Moves every vertex of a body's mesh. Other bodies that share the mesh keep theirs as it was. */
  setVertices(id: T.Id, vertices: T.Floats): void {
    this.edit("world3_set_vertices", () => {
      const [address, count] = A.putFloats(vertices, 3, "vertices");
      return [C.put(C.id, id, "id"), address, count];
    });
  }
  /** One body's contacts from the last detect, turned so that it is a, in order of b. */
  contactsOf(id: T.Id): T.Contact3[] {
    return scoped(() => C.records(L.contact3, "world3_contacts_of", this.reading(),
        C.put(C.id, id, "id")) as T.Contact3[]);
  }
  /** The contacts between two sets of categories, each turned so that a is in the first. */
  contactsBetween(first: number, second: number): T.Contact3[] {
    return scoped(() => C.records(L.contact3, "world3_contacts_between", this.reading(),
        C.whole(first, "first", 0xffffffff, -0x80000000), C.whole(second, "second", 0xffffffff,
        -0x80000000)) as T.Contact3[]);
  }
  /** A manifold for each pair of pieces that touch, of two bodies as they are now. */
  contactParts(a: T.Id, b: T.Id): T.PartTouch3[] {
    return scoped(() => C.records(L.partTouch3, "world3_contact_parts", this.reading(), C.put(C.id, a, "a"),
        C.put(C.id, b, "b")) as T.PartTouch3[]);
  }
  findAt(point: T.Vec3, filter?: T.QueryFilter): T.Overlap3[] {
    return scoped(() => C.records(L.overlap3, "world3_find_at", this.reading(), C.put(L.vec3, point, "point"), 1,
        Q.putFilter(filter)) as T.Overlap3[]);
  }
  /** What each point touches, in id order. A mesh with no inside is found only on a triangle. */
  findAtMany(points: T.Floats, filter?: T.QueryFilter): Lists<T.Overlap3> {
    return scoped(() => {
      const [address, count] = A.putFloats(points, 3, "points");
      return Q.manyEach(L.overlap3, L.vec3.size, 4, "world3_find_at", this.reading(), address, count,
          Q.putFilter(filter)) as Lists<T.Overlap3>;
    });
  }
  findIn(region: T.Bounds<T.Vec3>, filter?: T.QueryFilter): T.Overlap3[] {
    return scoped(() => C.records(L.overlap3, "world3_find_in", this.reading(), C.put(L.bounds3, region, "region"), 1,
        Q.putFilter(filter)) as T.Overlap3[]);
  }
  /** What each region touches, in id order. */
  findInMany(regions: T.Floats, filter?: T.QueryFilter): Lists<T.Overlap3> {
    return scoped(() => {
      const [address, count] = A.putFloats(regions, 6, "regions");
      return Q.manyEach(L.overlap3, L.bounds3.size, 4, "world3_find_in", this.reading(), address, count,
          Q.putFilter(filter)) as Lists<T.Overlap3>;
    });
  }
  findTouching(shape: Shape3, pose: T.Pose3, filter?: T.QueryFilter): T.Overlap3[] {
    return scoped(() => C.records(L.overlap3, "world3_find_touching", this.reading(), P.place3(shape, pose, "shape"), 1,
        Q.putFilter(filter)) as T.Overlap3[]);
  }
  /** What each shape touches, in id order. */
  findTouchingMany(shapes: readonly T.Part3[], filter?: T.QueryFilter): Lists<T.Overlap3> {
    return scoped(() => {
      const [address, count] = A.putItems(L.placed3, shapes, "shapes");
      return Q.manyEach(L.overlap3, L.placed3.size, 4, "world3_find_touching", this.reading(), address, count,
          Q.putFilter(filter)) as Lists<T.Overlap3>;
    });
  }
  castRay(from: T.Vec3, to: T.Vec3, filter?: T.QueryFilter): T.Hit3 | null {
    return scoped(() => C.record(L.hit3, "world3_cast_rays", this.reading(), C.putEnds(L.vec3, from, to), 1,
        Q.putFilter(filter)));
  }
  /** Each ray's nearest hit. Rays are much quicker in one batch than one at a time. */
  castRays(rays: T.Floats, filter?: T.QueryFilter): Table<T.Hit3 | null> {
    return scoped(() => {
      const [address, count] = A.putFloats(rays, 6, "rays");
      return Q.oneEach(L.hit3, count, "world3_cast_rays", this.reading(), address, count, Q.putFilter(filter));
    });
  }
  castRayAny(from: T.Vec3, to: T.Vec3, filter?: T.QueryFilter): boolean {
    return scoped(() => C.answer(C.bool, "world3_cast_rays_any", this.reading(), C.putEnds(L.vec3, from, to), 1,
        Q.putFilter(filter)));
  }
  /** Whether each ray would hit, which is quicker to tell. */
  castRaysAny(rays: T.Floats, filter?: T.QueryFilter): Uint8Array {
    return scoped(() => {
      const [address, count] = A.putFloats(rays, 6, "rays");
      return Q.yesOrNo(count, "world3_cast_rays_any", this.reading(), address, count, Q.putFilter(filter));
    });
  }
  castRayAll(from: T.Vec3, to: T.Vec3, filter?: T.QueryFilter): T.Hit3[] {
    return scoped(() => C.records(L.hit3, "world3_cast_rays_all", this.reading(), C.putEnds(L.vec3, from, to), 1,
        Q.putFilter(filter)) as T.Hit3[]);
  }
  /** Each ray's first hit on each solid and its every crossing of a mesh, nearest first. */
  castRaysAll(rays: T.Floats, filter?: T.QueryFilter): Lists<T.Hit3> {
    return scoped(() => {
      const [address, count] = A.putFloats(rays, 6, "rays");
      return Q.manyEach(L.hit3, L.segment3.size, 4, "world3_cast_rays_all", this.reading(), address, count,
          Q.putFilter(filter)) as Lists<T.Hit3>;
    });
  }
  lineOfSight(from: T.Vec3, to: T.Vec3, filter?: T.QueryFilter): boolean {
    return scoped(() => C.answer(C.bool, "world3_lines_of_sight", this.reading(), C.putEnds(L.vec3, from, to), 1,
        Q.putFilter(filter)));
  }
  /** Whether no body lies on each line. Bodies that hold either end do not count. */
  linesOfSight(lines: T.Floats, filter?: T.QueryFilter): Uint8Array {
    return scoped(() => {
      const [address, count] = A.putFloats(lines, 6, "lines");
      return Q.yesOrNo(count, "world3_lines_of_sight", this.reading(), address, count, Q.putFilter(filter));
    });
  }
  /** One triangle's corners, where a body's mesh is now. */
  triangleCorners(id: T.Id, triangle: number): T.Vec3[] {
    return scoped(() => C.answer(C.tuple(L.vec3, 3), "world3_triangle_corners", this.reading(), C.put(C.id, id, "id"),
        C.whole(triangle, "triangle")));
  }
  sweep(shape: Shape3, pose: T.Pose3, by: T.Vec3, filter?: T.QueryFilter): T.Hit3 | null {
    return scoped(() => C.record(L.hit3, "world3_sweep", this.reading(), P.place3(shape, pose, "shape"),
        C.put(L.vec3, by, "by"), 1, Q.putFilter(filter)));
  }
  /** The first hit of each shape as it goes by its own one of `moves`, without turning. It must be convex, or a
   * compound of convex shapes. */
  sweepMany(shapes: readonly T.Part3[], moves: T.Floats, filter?: T.QueryFilter): Table<T.Hit3 | null> {
    return scoped(() => {
      const [address, count] = A.putItems(L.placed3, shapes, "shapes");
      return Q.oneEach(L.hit3, count, "world3_sweep", this.reading(), address,
          A.sized(A.putFloats(moves, 3, "moves"), count, "moves"), count, Q.putFilter(filter));
    });
  }
  /** The first hit of a body that goes `by`, though it stays where it is. Its own filter and ignored pairs count
   * too. */
  sweepBody(id: T.Id, by: T.Vec3, filter?: T.QueryFilter): T.Hit3 | null {
    return scoped(() => C.record(L.hit3, "world3_sweep_body", this.reading(), C.put(C.id, id, "id"),
        C.put(L.vec3, by, "by"), Q.putFilter(filter)));
  }
  /** The first hit of a shape that goes `by`, and turns evenly about its own origin. `turn` is an axis whose length
   * is the radians. */
  sweepTurning(shape: Shape3, pose: T.Pose3, by: T.Vec3, turn: T.Vec3, filter?: T.QueryFilter): T.Hit3 | null {
    return scoped(() => C.record(L.hit3, "world3_sweep_turning", this.reading(), P.place3(shape, pose, "shape"),
        C.put(L.vec3, by, "by"), C.put(L.vec3, turn, "turn"), Q.putFilter(filter)));
  }
  /** The same for a body, which stays as it is. */
  sweepBodyTurning(id: T.Id, by: T.Vec3, turn: T.Vec3, filter?: T.QueryFilter): T.Hit3 | null {
    return scoped(() => C.record(L.hit3, "world3_sweep_body_turning", this.reading(), C.put(C.id, id, "id"),
        C.put(L.vec3, by, "by"), C.put(L.vec3, turn, "turn"), Q.putFilter(filter)));
  }
  distanceBetween(a: T.Id, b: T.Id): T.Separation3 {
    return scoped(() => C.record(L.separation3, "world3_distances_between", this.reading(),
        C.putAll(C.id, [a, b], "pair"), 1));
  }
  /** The distance between the bodies of each pair, and their closest points. */
  distancesBetween(pairs: T.Ids): Table<T.Separation3> {
    return scoped(() => {
      const [address, count] = A.putIds(pairs, "pairs", 2);
      return Q.oneEach(L.separation3, count, "world3_distances_between", this.reading(), address, count);
    });
  }
  /** The pieces of a body's voxels that nothing holds. */
  findIslands(terrain: T.Id, options?: T.Island3Options): T.Island3[] {
    return scoped(() => C.records(L.island3, "world3_find_islands", this.reading(), C.put(C.id, terrain, "terrain"),
        options === undefined ? 0 : C.put(L.island3Options, options, "options")) as T.Island3[]);
  }
  /** Replaces a block of the samples of a body's height field, from `column` and `row` on, in rows of `width`. */
  setHeights(id: T.Id, column: number, row: number, width: number, heights: T.Floats): void {
    this.edit("world3_set_heights", () => {
      const [address, count] = A.putFloats(heights, 1, "heights");
      return [C.put(C.id, id, "id"), C.whole(column, "column"), C.whole(row, "row"), C.whole(width, "width"), address,
          count];
    });
  }
  /** Replaces a block of the tags of a body's height field, from `column` and `row` on, in rows of `width`. */
  setCellTags(id: T.Id, column: number, row: number, width: number, tags: T.Integers): void {
    this.edit("world3_set_cell_tags", () => {
      const [address, count] = A.putIntegers(Uint8Array, tags, 1, "tags");
      return [C.put(C.id, id, "id"), C.whole(column, "column"), C.whole(row, "row"), C.whole(width, "width"), address,
          count];
    });
  }
  /** Fills one cell of a body's voxels, or with 0, empties it. */
  setVoxel(id: T.Id, cell: T.Vec3, voxel: number): void {
    this.edit("world3_set_voxel", () => [C.put(C.id, id, "id"), C.put(L.cell3, cell, "cell"),
        C.whole(voxel, "voxel", 0xffff)]);
  }
  /** Replaces a block of a body's voxels, in rows of `width` toward +x, `depth` rows toward +z, and layers toward
   * +y. */
  setVoxels(id: T.Id, first: T.Vec3, width: number, depth: number, voxels: T.Integers): void {
    this.edit("world3_set_voxels", () => {
      const [address, count] = A.putIntegers(Uint16Array, voxels, 1, "voxels");
      return [C.put(C.id, id, "id"), C.put(L.cell3, first, "first"), C.whole(width, "width"), C.whole(depth, "depth"),
          address, count];
    });
  }
  /** Sets every cell of a body's voxels from `first` to `last`, both included. */
  fillVoxels(id: T.Id, first: T.Vec3, last: T.Vec3, voxel: number): void {
    this.edit("world3_fill_voxels", () => [C.put(C.id, id, "id"), C.put(L.cell3, first, "first"),
        C.put(L.cell3, last, "last"), C.whole(voxel, "voxel", 0xffff)]);
  }
}
