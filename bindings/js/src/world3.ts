import { put } from "./codecs.js";
import { type CrowdMove, type CrowdOptions, type CrowdView, moveCrowd, partCrowd } from "./crowd.js";
import { takeWith } from "./destruction.js";
import { type Drawer3, putDrawer3 } from "./drawer.js";
import * as F from "./forms.js";
import * as L from "./generated_layouts.js";
import { need3d } from "./generated_openers.js";
import { World3Calls } from "./generated_world3.js";
import { moveAndSlide3 } from "./mover.js";
import { call, scoped } from "./runtime.js";
import type { Shape3 } from "./shape.js";
import * as quickly from "./singles.js";
import type { Table } from "./table.js";
import type * as T from "./types.js";
import { newHome, putId } from "./world_base.js";

const CROWD = { axes: 3, shape: F.shape3, options: L.move3Options, move: L.move3, overlap: L.overlap3 } as const;

/** A set of 3D bodies, and what touches among them. */
export class World3 extends World3Calls {
  constructor(options: T.WorldOptions = {}) {
    need3d();
    super(newHome(3, options), {
      three: "3",
      vec: L.vec3,
      bounds: L.bounds3,
      placed: L.placed3,
      neighbour: L.neighbour3,
      body: L.body3,
      contact: L.contact3,
      hit: L.hit3,
    });
  }

  /** Empties the piece of a body's voxels that holds a cell, and gives it as a shape, placed where it was. */
  takeIsland(terrain: T.Id, cell: T.Vec3): Required<T.Part3> {
    return takeWith(this, "world3_take_island", 3, () => [putId(terrain, "terrain"), put(L.cell3, cell, "cell")]);
  }

  override setPosition(id: T.Id, position: T.Vec3): void {
    if (!quickly.setPosition3(this.home, id, position)) super.setPosition(id, position);
  }

  override setRotation(id: T.Id, rotation: T.Quat): void {
    if (!quickly.setRotation3(this.home, id, rotation)) super.setRotation(id, rotation);
  }

  /** Where a body, or a shape that is not in the world, would end up. Nothing is moved. */
  moveAndSlide(character: T.Id | T.Part3, by: T.Vec3, options: T.MoveOptions3 = {}): T.Move3 {
    return scoped(() => moveAndSlide3(this.reading(), character, by, options));
  }

  /** Moves many characters, which pass through each other. It updates `crowd.positions`, and moves no body. */
  moveCrowd(crowd: CrowdView<Shape3, T.Vec3>, options: CrowdOptions<T.Vec3> = {}): Table<CrowdMove<T.Vec3>> {
    return scoped(() => moveCrowd(CROWD, this.reading(), crowd, options));
  }

  /** Pushes those that overlap apart, and returns the deepest overlap that its last pass began with. */
  partCrowd(crowd: CrowdView<Shape3, T.Vec3>, options: CrowdOptions<T.Vec3> = {}): number {
    return scoped(() => partCrowd(CROWD, this.reading(), crowd, options));
  }

  debugDraw(drawer: Drawer3): void {
    scoped(() => call("world3_debug_draw", this.reading(), putDrawer3(drawer)));
  }
}
