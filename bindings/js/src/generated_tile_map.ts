// Generated from include/carom/c by ./dev generate. Do not edit.
import * as C from "./codecs.js";
import * as L from "./generated_layouts.js";
import type * as T from "./types.js";
import { scoped } from "./runtime.js";
import { HeldShape } from "./shape.js";

export abstract class TileMapCalls extends HeldShape {
  /** A cell's corner, in the map's own frame. */
  cornerOf(layer: number, cell: T.Vec2): T.Vec2 {
    return scoped(() => C.answer(L.vec2, "tile_map_corner_of", this.reading(), C.whole(layer, "layer"),
        C.put(L.cell, cell, "cell")));
  }
  /** The cell that holds a point of the map's own frame. */
  cellAt(layer: number, point: T.Vec2): T.Vec2 {
    return scoped(() => C.answer(L.cell, "tile_map_cell_at", this.reading(), C.whole(layer, "layer"),
        C.put(L.vec2, point, "point")));
  }
}
