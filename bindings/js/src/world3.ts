import { type Drawer3, putDrawer3 } from "./drawer.js";
import * as L from "./generated_layouts.js";
import { World3Calls } from "./generated_world3.js";
import { call, scoped } from "./runtime.js";
import type * as T from "./types.js";
import { newHome } from "./world_base.js";

/** A set of 3D bodies, and what touches among them. */
export class World3 extends World3Calls {
  constructor(options: T.WorldOptions = {}) {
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

  debugDraw(drawer: Drawer3): void {
    scoped(() => call("world3_debug_draw", this.reading(), putDrawer3(drawer)));
  }
}
