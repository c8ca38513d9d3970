// Generated from include/carom/c by ./dev generate. Do not edit.
import * as A from "./arrays.js";
import * as C from "./codecs.js";
import * as F from "./forms.js";
import * as L from "./generated_layouts.js";
import * as P from "./placing.js";
import * as Q from "./questions.js";
import type * as T from "./types.js";
import { scoped } from "./runtime.js";
import { Shape } from "./shape.js";
import { SpatialWorld } from "./spatial_world.js";
import { Lists, Table } from "./table.js";

export abstract class WorldCalls extends SpatialWorld<2> {
  setPosition(id: T.Id, position: T.Vec2): void {
    this.edit("world_set_positions", () => [C.put(C.id, id, "id"), C.put(L.vec2, position, "position"), 1]);
  }
  /** Moves bodies. The last value given for an id stands. */
  setPositions(ids: T.Ids, positions: T.Floats): void {
    this.edit("world_set_positions", () => {
      const [address, count] = A.putIds(ids, "ids", 1);
      return [address, A.sized(A.putFloats(positions, 2, "positions"), count, "positions"), count];
    });
  }
  teleport(id: T.Id, position: T.Vec2): void {
    this.edit("world_teleport", () => [C.put(C.id, id, "id"), C.put(L.vec2, position, "position"), 1]);
  }
  /** Moves bodies so that a bullet meets nothing on the jump. */
  teleportMany(ids: T.Ids, positions: T.Floats): void {
    this.edit("world_teleport", () => {
      const [address, count] = A.putIds(ids, "ids", 1);
      return [address, A.sized(A.putFloats(positions, 2, "positions"), count, "positions"), count];
    });
  }
  /** Turns bodies, each to an angle in radians. */
  setAngles(ids: T.Ids, radians: T.Floats): void {
    this.edit("world_set_angles", () => {
      const [address, count] = A.putIds(ids, "ids", 1);
      return [address, A.sized(A.putFloats(radians, 1, "radians"), count, "radians"), count];
    });
  }
  setShape(id: T.Id, shape: Shape): void {
    this.edit("world_set_shapes", () => [C.put(C.id, id, "id"), C.put(F.shape, shape, "shape"), 1]);
  }
  /** Gives bodies other shapes. */
  setShapes(ids: T.Ids, shapes: readonly Shape[]): void {
    this.edit("world_set_shapes", () => {
      const [address, count] = A.putIds(ids, "ids", 1);
      return [address, A.sized(A.putItems(F.shape, shapes, "shapes"), count, "shapes"), count];
    });
  }
  /** Sets the side from which a body blocks, in its own frame; zero means all. */
  setOneWay(id: T.Id, oneWay: T.Vec2): void {
    this.edit("world_set_one_way", () => [C.put(C.id, id, "id"), C.put(L.vec2, oneWay, "oneWay")]);
  }
  /** Makes a body a bullet or not. Its way starts afresh from where it is. */
  setBullet(id: T.Id, bullet: boolean): void {
    this.edit("world_set_bullet", () => [C.put(C.id, id, "id"), C.flag(bullet, "bullet")]);
  }
  /** Sets whether a detect moves a bullet back to where it first met a body that is no sensor. */
  setStopAtSolid(id: T.Id, stop: boolean): void {
    this.edit("world_set_stop_at_solid", () => [C.put(C.id, id, "id"), C.flag(stop, "stop")]);
  }
  /** Sets the order in which groups are drawn: a higher z is on top. Bodies pair whatever their z. */
  setGroupZ(group: number, z: number): void {
    this.edit("world_set_group_z", () => [C.whole(group, "group", 0xffff), C.signed(z, "z")]);
  }
  /** Makes this point the origin, by taking it off every position. Touches, bullets and footings carry on. */
  shiftOrigin(origin: T.Vec2): void {
    this.edit("world_shift_origin", () => [C.put(L.vec2, origin, "origin")]);
  }
  /** One body's contacts from the last detect, turned so that it is a, in order of b. */
  contactsOf(id: T.Id): T.Contact[] {
    return scoped(() => C.records(L.contact, "world_contacts_of", this.reading(),
        C.put(C.id, id, "id")) as T.Contact[]);
  }
  /** The contacts between two sets of categories, each turned so that a is in the first. */
  contactsBetween(first: number, second: number): T.Contact[] {
    return scoped(() => C.records(L.contact, "world_contacts_between", this.reading(),
        C.whole(first, "first", 0xffffffff, -0x80000000), C.whole(second, "second", 0xffffffff,
        -0x80000000)) as T.Contact[]);
  }
  /** The touching pairs of parts of two bodies as they are now. */
  contactParts(a: T.Id, b: T.Id): T.PartTouch[] {
    return scoped(() => C.records(L.partTouch, "world_contact_parts", this.reading(), C.put(C.id, a, "a"),
        C.put(C.id, b, "b")) as T.PartTouch[]);
  }
  findAt(point: T.Vec2, filter?: T.QueryFilter): T.Overlap[] {
    return scoped(() => C.records(L.overlap, "world_find_at", this.reading(), C.put(L.vec2, point, "point"), 1,
        Q.putFilter(filter)) as T.Overlap[]);
  }
  /** What each point touches, in id order. */
  findAtMany(points: T.Floats, filter?: T.QueryFilter): Lists<T.Overlap> {
    return scoped(() => {
      const [address, count] = A.putFloats(points, 2, "points");
      return Q.manyEach(L.overlap, L.vec2.size, 4, "world_find_at", this.reading(), address, count,
          Q.putFilter(filter)) as Lists<T.Overlap>;
    });
  }
  findIn(region: T.Bounds, filter?: T.QueryFilter): T.Overlap[] {
    return scoped(() => C.records(L.overlap, "world_find_in", this.reading(), C.put(L.bounds, region, "region"), 1,
        Q.putFilter(filter)) as T.Overlap[]);
  }
  /** What each region touches, in id order. */
  findInMany(regions: T.Floats, filter?: T.QueryFilter): Lists<T.Overlap> {
    return scoped(() => {
      const [address, count] = A.putFloats(regions, 4, "regions");
      return Q.manyEach(L.overlap, L.bounds.size, 4, "world_find_in", this.reading(), address, count,
          Q.putFilter(filter)) as Lists<T.Overlap>;
    });
  }
  findTouching(shape: Shape, pose: T.Pose, filter?: T.QueryFilter): T.Overlap[] {
    return scoped(() => C.records(L.overlap, "world_find_touching", this.reading(), P.place(shape, pose, "shape"), 1,
        Q.putFilter(filter)) as T.Overlap[]);
  }
  /** What each shape touches, in id order. */
  findTouchingMany(shapes: readonly T.Part[], filter?: T.QueryFilter): Lists<T.Overlap> {
    return scoped(() => {
      const [address, count] = A.putItems(L.placed, shapes, "shapes");
      return Q.manyEach(L.overlap, L.placed.size, 4, "world_find_touching", this.reading(), address, count,
          Q.putFilter(filter)) as Lists<T.Overlap>;
    });
  }
  findTopmost(point: T.Vec2, filter?: T.QueryFilter): T.Overlap | null {
    return scoped(() => C.record(L.overlap, "world_find_topmost", this.reading(), C.put(L.vec2, point, "point"), 1,
        Q.putFilter(filter)));
  }
  /** Of the bodies at each point, the one with the highest z, and then the last in id order. */
  findTopmostMany(points: T.Floats, filter?: T.QueryFilter): Table<T.Overlap | null> {
    return scoped(() => {
      const [address, count] = A.putFloats(points, 2, "points");
      return Q.oneEach(L.overlap, count, "world_find_topmost", this.reading(), address, count, Q.putFilter(filter));
    });
  }
  castRay(from: T.Vec2, to: T.Vec2, filter?: T.QueryFilter): T.Hit | null {
    return scoped(() => C.record(L.hit, "world_cast_rays", this.reading(), C.putEnds(L.vec2, from, to), 1,
        Q.putFilter(filter)));
  }
  /** Each ray's nearest hit. A tie goes to the first in id order. */
  castRays(rays: T.Floats, filter?: T.QueryFilter): Table<T.Hit | null> {
    return scoped(() => {
      const [address, count] = A.putFloats(rays, 4, "rays");
      return Q.oneEach(L.hit, count, "world_cast_rays", this.reading(), address, count, Q.putFilter(filter));
    });
  }
  castRayAny(from: T.Vec2, to: T.Vec2, filter?: T.QueryFilter): boolean {
    return scoped(() => C.answer(C.bool, "world_cast_rays_any", this.reading(), C.putEnds(L.vec2, from, to), 1,
        Q.putFilter(filter)));
  }
  /** Whether each ray would hit, which is quicker to tell. */
  castRaysAny(rays: T.Floats, filter?: T.QueryFilter): Uint8Array {
    return scoped(() => {
      const [address, count] = A.putFloats(rays, 4, "rays");
      return Q.yesOrNo(count, "world_cast_rays_any", this.reading(), address, count, Q.putFilter(filter));
    });
  }
  castRayAll(from: T.Vec2, to: T.Vec2, filter?: T.QueryFilter): T.Hit[] {
    return scoped(() => C.records(L.hit, "world_cast_rays_all", this.reading(), C.putEnds(L.vec2, from, to), 1,
        Q.putFilter(filter)) as T.Hit[]);
  }
  /** Each ray's first hit on each body, nearest first. */
  castRaysAll(rays: T.Floats, filter?: T.QueryFilter): Lists<T.Hit> {
    return scoped(() => {
      const [address, count] = A.putFloats(rays, 4, "rays");
      return Q.manyEach(L.hit, L.segment.size, 4, "world_cast_rays_all", this.reading(), address, count,
          Q.putFilter(filter)) as Lists<T.Hit>;
    });
  }
  lineOfSight(from: T.Vec2, to: T.Vec2, filter?: T.QueryFilter): boolean {
    return scoped(() => C.answer(C.bool, "world_lines_of_sight", this.reading(), C.putEnds(L.vec2, from, to), 1,
        Q.putFilter(filter)));
  }
  /** Whether no opaque tile and no body lies on each line. Bodies that hold either end do not count. */
  linesOfSight(lines: T.Floats, filter?: T.QueryFilter): Uint8Array {
    return scoped(() => {
      const [address, count] = A.putFloats(lines, 4, "lines");
      return Q.yesOrNo(count, "world_lines_of_sight", this.reading(), address, count, Q.putFilter(filter));
    });
  }
  sweep(shape: Shape, pose: T.Pose, by: T.Vec2, filter?: T.QueryFilter): T.Hit | null {
    return scoped(() => C.record(L.hit, "world_sweep", this.reading(), P.place(shape, pose, "shape"),
        C.put(L.vec2, by, "by"), 1, Q.putFilter(filter)));
  }
  /** The first hit of each shape as it goes by its own one of `moves`, without turning. */
  sweepMany(shapes: readonly T.Part[], moves: T.Floats, filter?: T.QueryFilter): Table<T.Hit | null> {
    return scoped(() => {
      const [address, count] = A.putItems(L.placed, shapes, "shapes");
      return Q.oneEach(L.hit, count, "world_sweep", this.reading(), address,
          A.sized(A.putFloats(moves, 2, "moves"), count, "moves"), count, Q.putFilter(filter));
    });
  }
  /** The first hit of a body that goes `by`, though it stays where it is. Its own filter and ignored pairs count
   * too. */
  sweepBody(id: T.Id, by: T.Vec2, filter?: T.QueryFilter): T.Hit | null {
    return scoped(() => C.record(L.hit, "world_sweep_body", this.reading(), C.put(C.id, id, "id"),
        C.put(L.vec2, by, "by"), Q.putFilter(filter)));
  }
  /** The first hit of a shape that goes `by`, and turns evenly about its own origin by `turn` radians. */
  sweepTurning(shape: Shape, pose: T.Pose, by: T.Vec2, turn: number, filter?: T.QueryFilter): T.Hit | null {
    return scoped(() => C.record(L.hit, "world_sweep_turning", this.reading(), P.place(shape, pose, "shape"),
        C.put(L.vec2, by, "by"), C.real(turn, "turn"), Q.putFilter(filter)));
  }
  /** The same for a body, which stays as it is. */
  sweepBodyTurning(id: T.Id, by: T.Vec2, turn: number, filter?: T.QueryFilter): T.Hit | null {
    return scoped(() => C.record(L.hit, "world_sweep_body_turning", this.reading(), C.put(C.id, id, "id"),
        C.put(L.vec2, by, "by"), C.real(turn, "turn"), Q.putFilter(filter)));
  }
  distanceBetween(a: T.Id, b: T.Id): T.Separation {
    return scoped(() => C.record(L.separation, "world_distances_between", this.reading(),
        C.putAll(C.id, [a, b], "pair"), 1));
  }
  /** The distance between the bodies of each pair, and their closest points. */
  distancesBetween(pairs: T.Ids): Table<T.Separation> {
    return scoped(() => {
      const [address, count] = A.putIds(pairs, "pairs", 2);
      return Q.oneEach(L.separation, count, "world_distances_between", this.reading(), address, count);
    });
  }
  /** The pieces of a body's mask, or of a layer of its map, that nothing holds. */
  findIslands(terrain: T.Id, options?: T.IslandOptions): T.Island[] {
    return scoped(() => C.records(L.island, "world_find_islands", this.reading(), C.put(C.id, terrain, "terrain"),
        options === undefined ? 0 : C.put(L.islandOptions, options, "options")) as T.Island[]);
  }
}
