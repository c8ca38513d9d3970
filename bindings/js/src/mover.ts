import { bool, f32, id, out, put, readAll, record, settings, struct, u32 } from "./codecs.js";
import { angle, hit, optional, overlap, putFilter, vec2 } from "./layouts.js";
import { allocate, call, heap } from "./runtime.js";
import { part } from "./shape_layouts.js";
import type * as T from "./types.js";

const footing = struct<T.Footing>({ body: id, position: vec2, angle, airborne: bool });
const moveOptions = settings<object>("move_options", {
  up: vec2,
  maxSlope: f32,
  stepHeight: optional(f32, 4),
  snapDistance: optional(f32, 7),
  dropThrough: bool,
  _stepHeight: f32,
  _snapDistance: f32,
  footing,
  filter: u32,
  floor: u32,
  hits: u32,
  hitSize: u32,
  hitRoom: u32,
  entered: u32,
  enteredSize: u32,
  enteredRoom: u32,
});
const move = struct<Omit<T.Move, "floor" | "hits" | "entered"> & { hitCount: number; enteredCount: number }>({
  position: vec2,
  onFloor: bool,
  onWall: bool,
  onCeiling: bool,
  crushed: bool,
  footing,
  hitCount: u32,
  enteredCount: u32,
});

function putCharacter(character: T.Id | T.Part): number[] {
  if (typeof character === "number") return [put(id, character, "character"), 0];
  return [put(id, 0, "id"), put(part, character, "character")];
}

export function moveAndSlide(world: number, character: T.Id | T.Part, by: T.Vec2, options: T.MoveOptions): T.Move {
  const given = [world, ...putCharacter(character), put(vec2, by, "by")];
  const filter = putFilter(options.filter),
    floor = allocate(hit.size);
  for (let hitRoom = 8, enteredRoom = 8; ;) {
    const hits = allocate(hit.size * hitRoom),
      entered = allocate(overlap.size * enteredRoom);
    const room = { floor, hits, hitSize: hit.size, hitRoom, entered, enteredSize: overlap.size, enteredRoom };
    const { hitCount, enteredCount, ...rest } = record(
      move,
      "move_and_slide",
      ...given,
      put(moveOptions, { ...options, filter, ...room }, "options"),
    );
    if (hitCount <= hitRoom && enteredCount <= enteredRoom) {
      return {
        ...rest,
        floor: hit.read(heap(), floor),
        hits: readAll(hit, hits, hitCount) as T.Hit[],
        entered: readAll(overlap, entered, enteredCount) as T.Overlap[],
      };
    }
    [hitRoom, enteredRoom] = [hitCount, enteredCount];
  }
}

export function pushOut(
  world: number,
  character: T.Id | T.Part,
  filter?: T.QueryFilter,
): { position: T.Vec2; isClear: boolean } {
  return out(struct({ position: vec2, isClear: bool }), (at) =>
    call("push_out", world, ...putCharacter(character), putFilter(filter), at, at + vec2.size),
  );
}
