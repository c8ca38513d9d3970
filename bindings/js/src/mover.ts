import { answer, bool, id, put, readAll, record } from "./codecs.js";
import { hit, move, moveOptions, overlap, placed, vec2 } from "./generated_layouts.js";
import { putFilter } from "./questions.js";
import { allocate, heap } from "./runtime.js";
import type * as T from "./types.js";

function putCharacter(character: T.Id | T.Part): number[] {
  if (typeof character === "number") return [put(id, character, "character"), 0];
  return [put(id, 0, "id"), put(placed, character, "character")];
}

export function moveAndSlide(world: number, character: T.Id | T.Part, by: T.Vec2, options: T.MoveOptions): T.Move {
  const given = [world, ...putCharacter(character), put(vec2, by, "by")];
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

export function pushOut(
  world: number,
  character: T.Id | T.Part,
  filter?: T.QueryFilter,
): { position: T.Vec2; isClear: boolean } {
  const position = allocate(vec2.size),
    isClear = answer(bool, "push_out", world, ...putCharacter(character), putFilter(filter), position);
  return { position: vec2.read(heap(), position), isClear };
}
