import { type AnyCodec, id, put, readAll, record } from "./codecs.js";
import { hit, move, moveOptions, overlap, placed, vec2 } from "./generated_layouts.js";
import { putFilter } from "./questions.js";
import { allocate, heap } from "./runtime.js";
import type * as T from "./types.js";

/** An id and a placed shape, of which one is nothing. */
export function putCharacter(layout: AnyCodec, character: T.Id | T.Part | T.Part3): number[] {
  if (typeof character === "number") return [put(id, character, "character"), 0];
  return [put(id, 0, "id"), put(layout, character, "character")];
}

export function moveAndSlide(world: number, character: T.Id | T.Part, by: T.Vec2, options: T.MoveOptions): T.Move {
  const given = [world, ...putCharacter(placed, character), put(vec2, by, "by")];
  const filter = putFilter(options.filter),
    floor = allocate(hit.size);
  for (let hitCapacity = 8, enteredCapacity = 8; ;) {
    const hits = allocate(hit.size * hitCapacity),
      entered = allocate(overlap.size * enteredCapacity);
    const room = { floor, hits, hitSize: hit.size, hitCapacity, entered, enteredSize: overlap.size, enteredCapacity };
    const { hitCount, enteredCount, ...rest } = record(
      move,
      "move_and_slide",
      ...given,
      put(moveOptions, { ...options, filter, ...room }, "options"),
    );
    if (hitCount <= hitCapacity && enteredCount <= enteredCapacity) {
      return {
        ...rest,
        floor: hit.read(heap(), floor),
        hits: readAll(hit, hits, hitCount) as T.Hit[],
        entered: readAll(overlap, entered, enteredCount) as T.Overlap[],
      };
    }
    [hitCapacity, enteredCapacity] = [hitCount, enteredCount];
  }
}
