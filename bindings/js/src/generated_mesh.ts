// Generated from include/carom/c by ./dev generate. Do not edit.
import * as A from "./arrays.js";
import * as C from "./codecs.js";
import type * as T from "./types.js";
import { scoped } from "./runtime.js";
import { HeldShape3 } from "./shape.js";

export abstract class MeshCalls extends HeldShape3 {
  /** Moves every vertex and refits the BVH, or if that has grown slow, rebuilds it. Copies stay as they were. */
  setVertices(vertices: T.Floats): void {
    this.edit("mesh_set_vertices", () => {
      const [address, count] = A.putFloats(vertices, 3, "vertices");
      return [address, count];
    });
  }
  /** Whether there are triangles, and an even number meet at every edge. */
  isClosed(): boolean {
    return scoped(() => C.answer(C.bool, "mesh_closed", this.reading()));
  }
}
