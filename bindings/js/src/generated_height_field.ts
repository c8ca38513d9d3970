// Generated from include/carom/c by ./dev generate. Do not edit.
import * as A from "./arrays.js";
import * as C from "./codecs.js";
import type * as T from "./types.js";
import { scoped } from "./runtime.js";
import { HeldShape3 } from "./shape.js";

export abstract class HeightFieldCalls extends HeldShape3 {
  /** The ground's height over a place in the field's own frame; minus infinity where there is no ground. */
  heightAt(x: number, z: number): number {
    return scoped(() => C.answer(C.f32, "height_field_height_at", this.reading(), C.real(x, "x"), C.real(z, "z")));
  }
  /** Replaces a block of samples from `column` and `row` on, in rows of `width`. It may open and close holes. */
  setHeights(column: number, row: number, width: number, heights: T.Floats): void {
    this.edit("height_field_set_heights", () => {
      const [address, count] = A.putFloats(heights, 1, "heights");
      return [C.whole(column, "column"), C.whole(row, "row"), C.whole(width, "width"), address, count];
    });
  }
  /** Replaces the tags of a block of cells from `column` and `row` on, in rows of `width`. */
  setCellTags(column: number, row: number, width: number, tags: T.Integers): void {
    this.edit("height_field_set_cell_tags", () => {
      const [address, count] = A.putIntegers(Uint8Array, tags, 1, "tags");
      return [C.whole(column, "column"), C.whole(row, "row"), C.whole(width, "width"), address, count];
    });
  }
}
