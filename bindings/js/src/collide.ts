// The tests with no world that have a form of their own, and the response to one contact.
import { bytesAt, putFloats, putIntegers, putItems, sized } from "./arrays.js";
import { answer, f32, f64, outAll, put, real } from "./codecs.js";
import { lend } from "./forms.js";
import * as L from "./generated_layouts.js";
import type { Mask } from "./mask.js";
import { place } from "./placing.js";
import { oneEach } from "./questions.js";
import { allocate, call, heap, scoped } from "./runtime.js";
import { Shape } from "./shape.js";
import type { Table } from "./table.js";
import type * as T from "./types.js";

/** The area that two masks share. */
export function overlapArea(a: Mask, poseA: T.Pose, b: Mask, poseB: T.Pose): number {
  return scoped(() => answer(f64, "overlap_area", place(a, poseA, "a"), place(b, poseB, "b")));
}

/** The column and row of the first solid pixel of `a` that `b` collides with. */
export function firstOverlap(a: Mask, poseA: T.Pose, b: Shape, poseB: T.Pose): T.Vec2 | null {
  const pixel = scoped(() => answer(L.cell, "first_overlap", place(a, poseA, "a"), place(b, poseB, "b")));
  return pixel.x < 0 ? null : pixel;
}

/** Circles or upright boxes, as arrays of one length. `x` and `y` are the centres. */
export type Batch = { x: T.Floats; y: T.Floats } & ({ radius: T.Floats } | { width: T.Floats; height: T.Floats });

function putBatch(given: Batch, name: string): number {
  const count = given.x?.length;
  const columns = Object.entries(given).map(([key, values]) => [key, sized(putFloats(values, 1, key), count, key)]);
  return put(L.batch, { ...Object.fromEntries(columns), count }, name);
}

/** The indices of what one circle or box touches, ascending. */
export function findOverlaps(shape: Shape, position: T.Vec2, many: Batch): Uint32Array {
  return scoped(() => {
    const given = [lend(Shape, shape, "shape"), put(L.vec2, position, "position"), putBatch(many, "many"), 0];
    const [address, count] = outAll(4, (...room) => call("find_overlaps", ...given, ...room), 1024);
    return new Uint32Array(bytesAt(address, 4 * count));
  });
}

/** The touching pairs of one from each batch, as two indices each, in order. */
export function findPairs(a: Batch, b: Batch, options: T.BatchOptions = {}): Uint32Array {
  return scoped(() => {
    const given = [putBatch(a, "a"), putBatch(b, "b"), put(L.batchOptions, options, "options")];
    const [address, count] = outAll(
      8,
      (...room) => call("find_pairs", ...given, ...room),
      2 * (a.x.length + b.x.length),
    );
    return new Uint32Array(bytesAt(address, 8 * count));
  });
}

/** One answer for each two of `pairs`, which index `shapes`. */
export function findContacts(shapes: readonly T.Part[], pairs: T.Integers): Table<T.Touch | null> {
  return scoped(() => {
    const [indices, count] = putIntegers(Uint32Array, pairs, 2, "pairs");
    return oneEach(L.touch, count, "find_contacts", ...putItems(L.placed, shapes, "shapes"), indices, count, 0);
  });
}

/** The moves that part a contact's two bodies, and leave their centre of mass where it was. */
export function part(normal: T.Vec2, depth: number, massA: number, massB: number): { moveA: T.Vec2; moveB: T.Vec2 } {
  return scoped(() => {
    const a = allocate(8),
      b = allocate(8);
    call("part", put(L.vec2, normal, "normal"), real(depth, "depth"), real(massA, "massA"), real(massB, "massB"), a, b);
    return { moveA: L.vec2.read(heap(), a), moveB: L.vec2.read(heap(), b) };
  });
}

/** The velocities after a collision. */
export function bounce(
  normal: T.Vec2,
  velocityA: T.Vec2,
  massA: number,
  velocityB: T.Vec2,
  massB: number,
  restitution = 1,
): { velocityA: T.Vec2; velocityB: T.Vec2; impulse: number } {
  return scoped(() => {
    const a = put(L.vec2, velocityA, "velocityA"),
      b = put(L.vec2, velocityB, "velocityB");
    const impulse = answer(
      f32,
      "bounce",
      put(L.vec2, normal, "normal"),
      a,
      real(massA, "massA"),
      b,
      real(massB, "massB"),
      real(restitution, "restitution"),
    );
    return { velocityA: L.vec2.read(heap(), a), velocityB: L.vec2.read(heap(), b), impulse };
  });
}
