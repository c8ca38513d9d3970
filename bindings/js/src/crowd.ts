// Moving and parting crowds. Both calls write the new positions back into the caller's array.
import { floatsAt, putBytes, putFloats, putIds, putItems, sized } from "./arrays.js";
import { type AnyCodec, answer, f32, put } from "./codecs.js";
import { wrongType } from "./errors.js";
import { checkKeys } from "./forms.js";
import { putFilter } from "./questions.js";
import { call } from "./runtime.js";
import { Table } from "./table.js";
import type * as T from "./types.js";

/** Your arrays, with an item in each for every member. There must be `bodies` or `shapes`. */
export interface CrowdView<AnyShape, Vec> {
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
}

const CROWD_KEYS = ["positions", "by", "bodies", "shapes", "rotations", "moves"];

/** Runs `ask` with the C function's arguments up to the positions, and then reads those back. */
function withCrowd<Vec, Answer>(
  layouts: CrowdLayouts,
  crowd: CrowdView<unknown, Vec>,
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
  positions.set(floatsAt(address, axes * count));
  return found;
}

export function moveCrowd<Vec>(
  layouts: CrowdLayouts,
  world: number,
  crowd: CrowdView<unknown, Vec>,
  options: CrowdOptions<Vec>,
): Table<CrowdMove<Vec>> {
  return withCrowd(layouts, crowd, options, (suffix, words, count) => {
    const { move } = layouts,
      last = crowd.moves instanceof Table ? crowd.moves.bytesAs(move) : undefined;
    if (crowd.moves && !last) throw wrongType("moves", "what moveCrowd() gave", crowd.moves);
    const [moves, bytes] = putBytes(last ?? new ArrayBuffer(count * move.size), "moves");
    call(`move_crowd${suffix}`, world, ...words, sized([moves, bytes / move.size], count, "moves"), move.size);
    return new Table<CrowdMove<Vec>>(move, moves, count);
  });
}

export function partCrowd<Vec>(
  layouts: CrowdLayouts,
  world: number,
  crowd: CrowdView<unknown, Vec>,
  options: CrowdOptions<Vec>,
): number {
  return withCrowd(layouts, crowd, options, (suffix, words) => answer(f32, `part_crowd${suffix}`, world, ...words));
}
