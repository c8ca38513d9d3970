import { type AnyCodec, id, put, readAll, record } from "./codecs.js";
import * as L from "./generated_layouts.js";
import { putFilter } from "./questions.js";
import { allocate, heap } from "./runtime.js";
import type * as T from "./types.js";

/** An id and a placed shape, of which one is nothing. */
export function putCharacter(layout: AnyCodec, character: T.Id | T.Part | T.Part3): number[] {
  if (typeof character === "number") return [put(id, character, "character"), 0];
  return [put(id, 0, "id"), put(layout, character, "character")];
}

const MOST_PUSHED = 8,
  MOST_CRUSHERS = 16;

type Layouts = Record<"vec" | "placed" | "hit" | "overlap" | "shove" | "options" | "move", AnyCodec>;

function slide<Out>(
  name: string,
  layouts: Layouts,
  world: number,
  character: T.Id | T.Part | T.Part3,
  by: T.Vec2,
  options: T.MoveOptions<unknown, unknown>,
): Out {
  const { hit, overlap, shove } = layouts;
  const given = [world, ...putCharacter(layouts.placed, character), put(layouts.vec, by, "by")];
  const floor = allocate(3 * hit.size),
    wall = floor + hit.size,
    ceiling = wall + hit.size,
    pushed = allocate(MOST_PUSHED * shove.size),
    crushers = allocate(MOST_CRUSHERS * id.size);
  const settings = {
    ...options,
    filter: putFilter(options.filter),
    floor,
    wall,
    ceiling,
    pushed,
    crushers,
    pushedCapacity: MOST_PUSHED,
    crusherCapacity: MOST_CRUSHERS,
  };
  for (let hitCapacity = 8, enteredCapacity = 8; ;) {
    const hits = allocate(hit.size * hitCapacity),
      entered = allocate(overlap.size * enteredCapacity);
    const room = { hits, hitSize: hit.size, hitCapacity, entered, enteredSize: overlap.size, enteredCapacity };
    const { hitCount, enteredCount, pushedCount, crusherCount, ...rest } = record(
      layouts.move,
      name,
      ...given,
      put(layouts.options, { ...settings, ...room }, "options"),
    );
    if (hitCount <= hitCapacity && enteredCount <= enteredCapacity) {
      return {
        ...rest,
        floor: hit.read(heap(), floor),
        wall: hit.read(heap(), wall),
        ceiling: hit.read(heap(), ceiling),
        hits: readAll(hit, hits, hitCount),
        entered: readAll(overlap, entered, enteredCount),
        pushed: readAll(shove, pushed, pushedCount),
        crushers: readAll(id, crushers, crusherCount),
      };
    }
    [hitCapacity, enteredCapacity] = [hitCount, enteredCount];
  }
}

export function moveAndSlide(world: number, character: T.Id | T.Part, by: T.Vec2, options: T.MoveOptions): T.Move {
  const { vec2: vec, placed, hit, overlap, shove, moveOptions, move } = L;
  const layouts = { vec, placed, hit, overlap, shove, options: moveOptions, move };
  // In C the sightings lie beside the footing.
  const { footing } = options;
  const all = {
    ...options,
    footing: footing && { ...footing, originStamp: footing.originStamp ?? 0 },
    nearby: footing?.nearby && { sightings: footing.nearby },
  };
  const { nearby, ...moved } = slide<T.Move & { nearby: { sightings: T.Sighting[] } }>(
    "move_and_slide",
    layouts,
    world,
    character,
    by,
    all,
  );
  moved.footing.nearby = nearby.sightings;
  return moved;
}

export function moveAndSlide3(world: number, character: T.Id | T.Part3, by: T.Vec3, options: T.MoveOptions3): T.Move3 {
  const { vec3: vec, placed3: placed, hit3: hit, overlap3: overlap, shove3: shove, move3Options, move3: move } = L;
  const layouts = { vec, placed, hit, overlap, shove, options: move3Options, move };
  return slide("move_and_slide3", layouts, world, character, by, options);
}
