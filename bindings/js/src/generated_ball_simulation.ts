// Generated from include/carom/c by ./dev generate. Do not edit.
import * as C from "./codecs.js";
import * as L from "./generated_layouts.js";
import type * as T from "./types.js";
import { Held } from "./handle.js";

export abstract class BallSimulationCalls extends Held {
  /** Sets how well a body of the scenery bounces balls, from 0 to 1. */
  setRestitution(body: T.Id, restitution: number): void {
    this.edit("balls_set_restitution", () => [C.put(C.id, body, "body"), C.real(restitution, "restitution")]);
  }
  /** Makes this point the origin of the balls, the bounds, the last hits and the scenery. */
  shiftOrigin(origin: T.Vec2): void {
    this.edit("balls_shift_origin", () => [C.put(L.vec2, origin, "origin")]);
  }
  /** Moves time on. Under gravity, `duration` may be up to 1024 * sqrt(mean radius / gravity). */
  step(duration: number): void {
    this.edit("balls_step", () => [C.real(duration, "duration")]);
  }
}
