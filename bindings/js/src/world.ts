import { type Span, bytesAt, putFloats, putIds, sized } from "./arrays.js";
import { flag, outAll, put, real, record, records, signed, whole } from "./codecs.js";
import { type Drawer, putDrawer } from "./drawer.js";
import * as L from "./layouts.js";
import { moveAndSlide, pushOut } from "./mover.js";
import { manyEach, oneEach, yesOrNo } from "./questions.js";
import { call, scoped } from "./runtime.js";
import type { Shape } from "./shape.js";
import { body, part, place, shape } from "./shape_layouts.js";
import { SpatialWorld } from "./spatial_world.js";
import { type Lists, Table } from "./table.js";
import { putCells } from "./tile_map.js";
import type * as T from "./types.js";
import { type Home, groupOf, newHome, putId } from "./world_base.js";

export interface NearestOptions {
  count?: number;
  maxDistance?: number;
  filter?: T.QueryFilter;
}

/** A set of 2D bodies, and what touches among them. */
export class World extends SpatialWorld<{
  vec: T.Vec2;
  pose: T.Pose;
  shape: Shape;
  part: T.Part;
  body: T.Body;
  contact: T.Contact;
  overlap: T.Overlap;
  hit: T.Hit;
}> {
  constructor(options?: T.WorldOptions);
  /** @internal */
  constructor(options: undefined, home: Home);
  constructor(options: T.WorldOptions = {}, home?: Home) {
    super(home ?? newHome(2, options), {
      axes: 2,
      prefix: "world",
      shapeDestroyer: "shape_destroy",
      place,
      vec: L.vec2,
      bounds: L.bounds,
      shape,
      part,
      body,
      contact: L.contact,
      overlap: L.overlap,
      hit: L.hit,
    });
  }

  /** As `setPosition`, but a bullet meets nothing on the jump. */
  teleport(id: T.Id, position: T.Vec2): void {
    this.edit("world_teleport", () => [putId(id), put(L.vec2, position, "position"), 1]);
  }

  teleportMany(ids: T.Ids, positions: T.Floats): void {
    this.edit("world_teleport", () => {
      const [address, count] = putIds(ids, "ids");
      return [address, sized(putFloats(positions, 2, "positions"), count, "positions"), count];
    });
  }

  setAngle(id: T.Id, angle: T.Angle): void {
    this.setOne("rotation", id, L.angle, angle);
  }

  setAngles(ids: T.Ids, radians: T.Floats): void {
    this.setEach("angles", ids, radians, 1);
  }

  /** A cosine and a sine for each. */
  setRotations(ids: T.Ids, rotations: T.Floats): void {
    this.setEach("rotations", ids, rotations, 2);
  }

  setOneWay(id: T.Id, oneWay: T.Vec2): void {
    this.edit("world_set_one_way", () => [putId(id), put(L.vec2, oneWay, "oneWay")]);
  }

  setBullet(id: T.Id, bullet: boolean): void {
    this.edit("world_set_bullet", () => [putId(id), flag(bullet, "bullet")]);
  }

  setStopAtSolid(id: T.Id, stop: boolean): void {
    this.edit("world_set_stop_at_solid", () => [putId(id), flag(stop, "stop")]);
  }

  drawPixels(id: T.Id, brush: Shape, pose: T.Pose): void {
    this.edit("world_paint", () => [putId(id), place(brush, pose, "brush"), 1]);
  }

  erasePixels(id: T.Id, brush: Shape, pose: T.Pose): void {
    this.edit("world_paint", () => [putId(id), place(brush, pose, "brush"), 0]);
  }

  setTile(id: T.Id, layer: number, cell: T.Vec2, tile: number): void {
    this.setTiles(id, layer, cell, 1, [tile]);
  }

  setTiles(id: T.Id, layer: number, first: T.Vec2, width: number, tiles: T.Integers): void {
    this.edit("world_set_cells", () => [putId(id), ...putCells(layer, first, width, tiles)]);
  }

  setGroupZ(group: number, z: number): void {
    this.edit("world_set_group_z", () => [groupOf(group), signed(z, "z")]);
  }

  groupZ(group: number): number {
    return this.groupInfo(group).z;
  }

  get activeRegion(): T.Bounds | null {
    return scoped(() => record(L.worldInfo, "world_get_info", this.reading()).activeRegion);
  }

  set activeRegion(region: T.Bounds | null) {
    this.edit("world_set_active_region", () => [region === null ? 0 : put(L.bounds, region, "region")]);
  }

  get enterEvents(): Table<T.TriggerEvent> {
    return Table.of(L.triggerEvent, this.results().enter);
  }

  get exitEvents(): Table<T.TriggerEvent> {
    return Table.of(L.triggerEvent, this.results().exit);
  }

  contactParts(a: T.Id, b: T.Id): T.PartTouch[] {
    return scoped(() => records(L.partTouch, "world_contact_parts", this.reading(), putId(a, "a"), putId(b, "b")));
  }

  findTopmost(point: T.Vec2, filter?: T.QueryFilter): T.Overlap | null {
    return this.findTopmostMany([point.x, point.y], filter).at(0) ?? null;
  }

  findTopmostMany(points: T.Floats, filter?: T.QueryFilter): Table<T.Overlap | null> {
    return scoped(() => oneEach(L.overlap, putFloats(points, 2, "points"), this.asking("find_topmost", filter)));
  }

  /** Nearest first. By default, one at any distance. */
  findNearest(point: T.Vec2, options?: NearestOptions): T.Neighbour[] {
    return [...this.findNearestMany([point.x, point.y], options).answers];
  }

  findNearestMany(
    points: T.Floats,
    { count = 1, maxDistance = 1e18, filter }: NearestOptions = {},
  ): Lists<T.Neighbour> {
    return scoped(() =>
      manyEach(
        L.neighbour,
        putFloats(points, 2, "points"),
        L.vec2.size,
        this.asking("find_nearest", filter, real(maxDistance, "maxDistance")),
        Math.min(whole(count, "count"), this.size),
      ),
    );
  }

  lineOfSight(from: T.Vec2, to: T.Vec2, filter?: T.QueryFilter): boolean {
    return scoped(() => yesOrNo(this.putRay(from, to), this.asking("lines_of_sight", filter))[0] === 1);
  }

  linesOfSight(lines: T.Floats, filter?: T.QueryFilter): Uint8Array {
    return scoped(() => yesOrNo(putFloats(lines, 4, "lines"), this.asking("lines_of_sight", filter)));
  }

  /** A column and a row for each cell that is seen. */
  fieldOfView(map: T.Id, layer: number, eye: T.Vec2, radius: number, filter?: T.QueryFilter): Int32Array {
    return scoped(() => {
      const given = [
        this.reading(),
        putId(map, "map"),
        whole(layer, "layer"),
        put(L.vec2, eye, "eye"),
        real(radius, "radius"),
        L.putFilter(filter),
      ];
      const [address, count] = outAll(8, (...room) => call("world_field_of_view", ...given, ...room), 4096);
      return new Int32Array(bytesAt(address, 8 * count));
    });
  }

  timeOfImpact(a: T.Id, byA: T.Vec2, b: T.Id, byB: T.Vec2): T.Hit | null {
    return this.timesOfImpact([a, b], [byA.x, byA.y, byB.x, byB.y]).at(0) ?? null;
  }

  /** Two ids and two moves for each pair. */
  timesOfImpact(pairs: T.Ids, moves: T.Floats): Table<T.Hit | null> {
    return scoped(() =>
      oneEach(L.hit, putPairs(pairs), (address, count, ...room) =>
        call(
          "world_times_of_impact",
          this.reading(),
          address,
          sized(putFloats(moves, 4, "moves"), count, "moves"),
          count,
          ...room,
        ),
      ),
    );
  }

  distanceBetween(a: T.Id, b: T.Id): T.Separation {
    return this.distancesBetween([a, b]).at(0)!;
  }

  distancesBetween(pairs: T.Ids): Table<T.Separation> {
    return scoped(() =>
      oneEach(L.separation, putPairs(pairs), (...words) => call("world_distances_between", this.reading(), ...words)),
    );
  }

  /** Where a body, or a shape that is not in the world, would end up. Nothing is moved. */
  moveAndSlide(character: T.Id | T.Part, by: T.Vec2, options: T.MoveOptions = {}): T.Move {
    return scoped(() => moveAndSlide(this.reading(), character, by, options));
  }

  pushOut(character: T.Id | T.Part, filter?: T.QueryFilter): { position: T.Vec2; isClear: boolean } {
    return scoped(() => pushOut(this.reading(), character, filter));
  }

  debugDraw(drawer: Drawer): void {
    scoped(() => call("world_draw", this.reading(), putDrawer(drawer)));
  }
}

const putPairs = (pairs: T.Ids): Span => putIds(pairs, "pairs", 2);
