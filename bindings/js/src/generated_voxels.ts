// Generated from include/carom/c by ./dev generate. Do not edit.
import * as A from "./arrays.js";
import * as C from "./codecs.js";
import * as L from "./generated_layouts.js";
import type * as T from "./types.js";
import { scoped } from "./runtime.js";
import { HeldShape3 } from "./shape.js";

export abstract class VoxelsCalls extends HeldShape3 {
  /** What a cell holds; 0 if it is empty. */
  voxelAt(cell: T.Vec3): number {
    return scoped(() => C.answer(C.u16, "voxels_voxel_at", this.reading(), C.put(L.cell3, cell, "cell")));
  }
  /** Fills one cell, or with 0, empties it. */
  setVoxel(cell: T.Vec3, voxel: number): void {
    this.edit("voxels_set_voxel", () => [C.put(L.cell3, cell, "cell"), C.whole(voxel, "voxel", 0xffff)]);
  }
  /** Replaces a block from `first` on: rows of `width` toward +x, `depth` rows toward +z to a layer, and layers
   * toward +y. */
  setVoxels(first: T.Vec3, width: number, depth: number, voxels: T.Integers): void {
    this.edit("voxels_set_voxels", () => {
      const [address, count] = A.putIntegers(Uint16Array, voxels, 1, "voxels");
      return [C.put(L.cell3, first, "first"), C.whole(width, "width"), C.whole(depth, "depth"), address, count];
    });
  }
  /** Sets every cell from `first` to `last`, both included. */
  fillVoxels(first: T.Vec3, last: T.Vec3, voxel: number): void {
    this.edit("voxels_fill_voxels", () => [C.put(L.cell3, first, "first"), C.put(L.cell3, last, "last"),
        C.whole(voxel, "voxel", 0xffff)]);
  }
  /** A cell's least corner, in the shape's own frame. */
  cornerOf(cell: T.Vec3): T.Vec3 {
    return scoped(() => C.answer(L.vec3, "voxels_corner_of", this.reading(), C.put(L.cell3, cell, "cell")));
  }
  /** The cell that holds a point of the shape's own frame. A point on a face belongs to the greater cell. */
  cellAt(point: T.Vec3): T.Vec3 {
    return scoped(() => C.answer(L.cell3, "voxels_cell_at", this.reading(), C.put(L.vec3, point, "point")));
  }
}
