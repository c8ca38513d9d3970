import { bytesAt, floatsAt, putFloats, putIds, sized } from "./arrays.js";
import { outAll, put, real, whole } from "./codecs.js";
import { type CrowdMove, type CrowdOptions, type CrowdView, moveCrowd, partCrowd } from "./crowd.js";
import { takeWith } from "./destruction.js";
import { type Drawer, putDrawer } from "./drawer.js";
import * as F from "./forms.js";
import * as L from "./generated_layouts.js";
import { WorldCalls } from "./generated_world.js";
import type { Home } from "./handle.js";
import { moveAndSlide } from "./mover.js";
import { place } from "./placing.js";
import { putFilter } from "./questions.js";
import { call, scoped } from "./runtime.js";
import type { Shape } from "./shape.js";
import * as quickly from "./singles.js";
import { Table } from "./table.js";
import { putCells } from "./tile_map.js";
import type * as T from "./types.js";
import { newHome, putId } from "./world_base.js";

const CROWD = { axes: 2, shape: F.shape, options: L.moveOptions, move: L.move, overlap: L.overlap } as const;

/** A set of 2D bodies, and what touches among them. */
export class World extends WorldCalls {
  constructor(options?: T.WorldOptions);
  /** @internal */
  constructor(options: undefined, home: Home);
  constructor(options: T.WorldOptions = {}, home?: Home) {
    super(home ?? newHome(2, options), {
      three: "",
      vec: L.vec2,
      bounds: L.bounds,
      placed: L.placed,
      neighbour: L.neighbour,
      body: L.body,
      contact: L.contact,
      hit: L.hit,
    });
  }

  override setPosition(id: T.Id, position: T.Vec2): void {
    if (!quickly.setPosition(this.home, id, position)) super.setPosition(id, position);
  }

  setAngle(id: T.Id, angle: T.Angle): void {
    if (quickly.setAngle(this.home, id, angle)) return;
    this.edit("world_set_rotations", () => [putId(id), put(F.angle, angle, "angle"), 1]);
  }

  /** A cosine and a sine for each. */
  setRotations(ids: T.Ids, rotations: T.Floats): void {
    this.edit("world_set_rotations", () => {
      const [first, count] = putIds(ids, "ids");
      return [first, sized(putFloats(rotations, 2, "rotations"), count, "rotations"), count];
    });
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

  groupZ(group: number): number {
    return this.groupInfo(group).z;
  }

  get enterEvents(): Table<T.TriggerEvent> {
    return Table.of(L.triggerEvent, this.results().enterEvents);
  }

  get exitEvents(): Table<T.TriggerEvent> {
    return Table.of(L.triggerEvent, this.results().exitEvents);
  }

  /** Empties the piece of a body's mask or map that holds a cell, and gives it as a shape, placed where it was. */
  takeIsland(terrain: T.Id, cell: T.Vec2, layer = 0): Required<T.Part> {
    return takeWith(this, "world_take_island", 2, () => [
      putId(terrain, "terrain"),
      put(L.cell, cell, "cell"),
      whole(layer, "layer"),
    ]);
  }

  /** The x and y of each corner of all that rays from the eye reach. With a cone, the first is the eye. */
  visibilityPolygon(eye: T.Vec2, options: T.VisibilityOptions = {}, filter?: T.QueryFilter): Float32Array {
    return scoped(() => {
      const given = [
        this.reading(),
        put(L.vec2, eye, "eye"),
        put(L.visibilityOptions, options, "options"),
        putFilter(filter),
      ];
      const [address, count] = outAll(8, (...room) => call("world_visibility_polygon", ...given, ...room), 4096);
      return floatsAt(address, 2 * count);
    });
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
        putFilter(filter),
      ];
      const [address, count] = outAll(8, (...room) => call("world_field_of_view", ...given, ...room), 4096);
      return new Int32Array(bytesAt(address, 8 * count));
    });
  }

  /** Where a body, or a shape that is not in the world, would end up. Nothing is moved. */
  moveAndSlide(character: T.Id | T.Part, by: T.Vec2, options: T.MoveOptions = {}): T.Move {
    return scoped(() => moveAndSlide(this.reading(), character, by, options));
  }

  /** Moves many characters, which pass through each other. It updates `crowd.positions`, and moves no body. */
  moveCrowd(crowd: CrowdView<Shape, T.Vec2>, options: CrowdOptions<T.Vec2> = {}): Table<CrowdMove<T.Vec2>> {
    return scoped(() => moveCrowd(CROWD, this.reading(), crowd, options));
  }

  /** Pushes those that overlap apart, and returns the deepest overlap that its last pass began with. */
  partCrowd(crowd: CrowdView<Shape, T.Vec2>, options: CrowdOptions<T.Vec2> = {}): number {
    return scoped(() => partCrowd(CROWD, this.reading(), crowd, options));
  }

  debugDraw(drawer: Drawer): void {
    scoped(() => call("world_draw", this.reading(), putDrawer(drawer)));
  }
}
