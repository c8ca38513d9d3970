// Moving and parting crowds. Both calls write the new positions back into the caller's array.
import { floatsAt, putBytes, putFloats, putIds, putItems, sized } from "./arrays.js";
import { type AnyCodec, answer, f32, put, readAll } from "./codecs.js";
import { wrongType } from "./errors.js";
import { checkKeys } from "./forms.js";
import { putFilter } from "./questions.js";
import { allocate, call } from "./runtime.js";
import { Table } from "./table.js";
import type * as T from "./types.js";

/** Your arrays, with an item in each for every member. There must be `bodies` or `shapes`. */
export interface CrowdView<AnyShape, Vec, Touched = Vec extends T.Vec3 ? T.Overlap3 : T.Overlap> {
  /** Where they are, whatever the world says of their bodies. Both calls update these. */
  positions: Float32Array | Float64Array;
  /** How far each wishes to go in this frame. */
  by?: T.Floats;
  bodies?: T.Ids;
  /** One for each, or one for all. By default, those of their bodies. */
  shapes?: AnyShape | readonly AnyShape[];
  /** A cosine and a sine for each, or in 3D a quaternion. */
  rotations?: T.Floats;
  /** What the last moveCrowd() gave, by which they ride platforms. */
  moves?: Table<CrowdMove<Vec>>;
  /** moveCrowd() adds to this each trigger that a member comes to touch, with that member's place. */
  entered?: (Touched & { member: number })[];
}

/** How one member moved. */
export interface CrowdMove<Vec> {
  position: Vec;
  onFloor: boolean;
  onWall: boolean;
  onCeiling: boolean;
  crushed: boolean;
  velocity: Vec;
  floorVelocity: Vec;
}

export type CrowdOptions<Vec> = Omit<T.MoveOptions<Vec>, "footing" | "pushable">;

/** The layouts of one dimension. */
export interface CrowdLayouts {
  axes: 2 | 3;
  shape: AnyCodec;
  options: AnyCodec;
  move: AnyCodec;
  overlap: AnyCodec;
}

const CROWD_KEYS = ["positions", "by", "bodies", "shapes", "rotations", "moves", "entered"];

/** Runs `ask` with the C function's arguments up to the positions, and then reads those back if it answers. */
function withCrowd<Vec, Answer>(
  layouts: CrowdLayouts,
  crowd: CrowdView<unknown, Vec, object>,
  options: CrowdOptions<Vec>,
  ask: (suffix: string, words: number[], count: number) => Answer,
): Answer {
  checkKeys(crowd, CROWD_KEYS, "crowd");
  const { positions, by, bodies, shapes = [], rotations } = crowd,
    { axes } = layouts;
  if (!(positions instanceof Float32Array || positions instanceof Float64Array)) {
    throw wrongType("positions", "a Float32Array or a Float64Array, since it is updated", positions);
  }
  const [address, count] = putFloats(positions, axes, "positions");
  const words = [
    ...putItems(layouts.shape, Array.isArray(shapes) ? shapes : [shapes], "shapes"),
    bodies ? sized(putIds(bodies, "bodies"), count, "bodies") : 0,
    rotations ? sized(putFloats(rotations, 2 * axes - 2, "rotations"), count, "rotations") : 0,
    by ? sized(putFloats(by, axes, "by"), count, "by") : 0,
    count,
    put(layouts.options, { ...options, filter: putFilter(options.filter) }, "options"),
    address,
  ];
  const found = ask(axes === 3 ? "3" : "", words, count);
  if (found !== undefined) positions.set(floatsAt(address, axes * count));
  return found;
}

export function moveCrowd<Vec>(
  layouts: CrowdLayouts,
  world: number,
  crowd: CrowdView<unknown, Vec, object>,
  options: CrowdOptions<Vec>,
): Table<CrowdMove<Vec>> {
  const { move, overlap } = layouts,
    { entered, positions } = crowd,
    last = crowd.moves instanceof Table ? crowd.moves.bytesAs(move) : undefined;
  if (crowd.moves && !last) throw wrongType("moves", "what moveCrowd() gave", crowd.moves);
  if (entered && !Array.isArray(entered)) throw wrongType("entered", "an array", entered);
  // If some member enters more than there is room for, all start again.
  for (let most = entered ? 2 : 0; ;) {
    const share = most,
      enteredCapacity = share && share * Math.floor((positions?.length ?? 0) / layouts.axes),
      room = { entered: allocate(enteredCapacity * overlap.size), enteredSize: overlap.size, enteredCapacity };
    const moved = withCrowd(layouts, crowd, { ...options, ...room }, (suffix, words, count) => {
      const [moves, bytes] = putBytes(last ?? new ArrayBuffer(count * move.size), "moves");
      call(`move_crowd${suffix}`, world, ...words, sized([moves, bytes / move.size], count, "moves"), move.size);
      const table = new Table<CrowdMove<Vec> & { enteredCount: number }>(move, moves, count);
      if (!entered) return table;
      const counts = table.column("enteredCount");
      for (const own of counts) most = Math.max(most, own);
      if (most > share) return undefined;
      counts.forEach((own: number, member: number) => {
        for (const found of readAll(overlap, room.entered + member * share * overlap.size, own))
          entered.push({ ...found, member });
      });
      return table;
    });
    if (moved) return moved;
  }
}

export function partCrowd<Vec>(
  layouts: CrowdLayouts,
  world: number,
  crowd: CrowdView<unknown, Vec, object>,
  options: CrowdOptions<Vec>,
): number {
  return withCrowd(layouts, crowd, options, (suffix, words) => answer(f32, `part_crowd${suffix}`, world, ...words));
}
