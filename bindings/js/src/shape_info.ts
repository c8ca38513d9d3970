import { bool, f32, i32, record, struct, u32 } from "./codecs.js";
import { vec2 } from "./layouts.js";
import { scoped } from "./runtime.js";
import type { HeldShape } from "./shape.js";
import type { Vec2 } from "./types.js";

type Counts = "kind" | "radius" | "points" | "pointCount" | "width" | "height" | "solidCount" | "layers" | "tiles";
type Info = Record<Counts, number> & Record<"size" | "from" | "to", Vec2> & { convex: boolean };

const info = struct<Info>({
  kind: i32,
  radius: f32,
  size: vec2,
  from: vec2,
  to: vec2,
  points: u32,
  pointCount: u32,
  convex: bool,
  width: i32,
  height: i32,
  solidCount: u32,
  layers: u32,
  tiles: u32,
});

export const infoAt = (address: number): Info => record(info, "shape_get_info", address);
export const infoOf = (shape: HeldShape): Info => scoped(() => infoAt(shape.handle.read()));
