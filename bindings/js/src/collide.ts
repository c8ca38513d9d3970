// Tests on shapes, with no world, and the response to one contact.
import { bytesAt, putFloats, putIntegers, sized } from "./arrays.js";
import {
  answer,
  bool,
  f32,
  f64,
  outAll,
  put,
  putAll,
  real,
  record,
  records,
  settings,
  tuple,
  u32,
  whole,
} from "./codecs.js";
import * as L from "./layouts.js";
import type { Mask } from "./mask.js";
import { allocate, call, heap, scoped } from "./runtime.js";
import { type Shape, Shape3 } from "./shape.js";
import { lendShape, part as placedShape, place, place3 } from "./shape_layouts.js";
import type { Mesh } from "./shapes3.js";
import { Table } from "./table.js";
import type * as T from "./types.js";

type AnyShape = Shape | Shape3;
const ZERO = { x: 0, y: 0 };

function placeTwo(a: AnyShape, poseA: T.Pose, b: AnyShape, poseB: T.Pose): [number, number] {
  if (!(a instanceof Shape3)) return [place(a, poseA, "a"), place(b as Shape, poseB, "b")];
  return [place3(a, poseA as T.Pose3, "a"), place3(b as Shape3, poseB as T.Pose3, "b")];
}

export function overlaps(a: Shape, poseA: T.Pose, b: Shape, poseB: T.Pose): boolean;
export function overlaps(a: Shape3, poseA: T.Pose3, b: Shape3, poseB: T.Pose3): boolean;
export function overlaps(a: AnyShape, poseA: T.Pose, b: AnyShape, poseB: T.Pose): boolean {
  return scoped(() => answer(bool, a instanceof Shape3 ? "overlaps3" : "overlaps", ...placeTwo(a, poseA, b, poseB)));
}

export function contact(a: Shape, poseA: T.Pose, b: Shape, poseB: T.Pose): T.Touch | null;
export function contact(a: Shape3, poseA: T.Pose3, b: Shape3, poseB: T.Pose3): T.Touch3 | null;
export function contact(a: AnyShape, poseA: T.Pose, b: AnyShape, poseB: T.Pose): T.Touch | T.Touch3 | null {
  return scoped(() => {
    const two = placeTwo(a, poseA, b, poseB);
    return a instanceof Shape3
      ? record(L.touch3, "contact_between3", ...two)
      : record(L.touch, "contact_between", ...two);
  });
}

export function boundsOf(shape: Shape, pose: T.Pose): T.Bounds;
export function boundsOf(shape: Shape3, pose: T.Pose3): T.Bounds<T.Vec3>;
export function boundsOf(shape: AnyShape, pose: T.Pose): T.Bounds {
  return scoped(() =>
    shape instanceof Shape3
      ? answer(L.bounds3, "bounds_of3", place3(shape, pose as T.Pose3, "shape"))
      : answer(L.bounds, "bounds_of", place(shape, pose, "shape")),
  );
}

export function castRay(from: T.Vec2, to: T.Vec2, shape: Shape, pose: T.Pose): T.Hit | null;
export function castRay(from: T.Vec3, to: T.Vec3, shape: Shape3, pose: T.Pose3): T.Hit3 | null;
export function castRay(from: T.Vec2, to: T.Vec2, shape: AnyShape, pose: T.Pose): T.Hit | T.Hit3 | null {
  return scoped(() =>
    shape instanceof Shape3
      ? record(
          L.hit3,
          "cast_ray3",
          putAll(L.vec3, [from, to] as T.Vec3[], "ray"),
          place3(shape, pose as T.Pose3, "shape"),
        )
      : record(L.hit, "cast_ray", putAll(L.vec2, [from, to], "ray"), place(shape, pose, "shape")),
  );
}

export function sweep(a: Shape, poseA: T.Pose, by: T.Vec2, b: Shape, poseB: T.Pose): T.Hit | null;
export function sweep(a: Shape3, poseA: T.Pose3, by: T.Vec3, b: Shape3, poseB: T.Pose3): T.Hit3 | null;
export function sweep(a: AnyShape, poseA: T.Pose, by: T.Vec2, b: AnyShape, poseB: T.Pose): T.Hit | T.Hit3 | null {
  if (!(a instanceof Shape3)) return timeOfImpact(a, poseA, by, b as Shape, poseB, ZERO);
  return scoped(() => {
    const [moving, still] = placeTwo(a, poseA, b, poseB);
    return record(L.hit3, "sweep3", moving, put(L.vec3, by as T.Vec3, "by"), still);
  });
}

export function timeOfImpact(a: Shape, poseA: T.Pose, byA: T.Vec2, b: Shape, poseB: T.Pose, byB: T.Vec2): T.Hit | null {
  return scoped(() =>
    record(
      L.hit,
      "time_of_impact",
      place(a, poseA, "a"),
      put(L.vec2, byA, "byA"),
      place(b, poseB, "b"),
      put(L.vec2, byB, "byB"),
    ),
  );
}

const placeFlat = (a: Shape, poseA: T.Pose, b: Shape, poseB: T.Pose): number[] => [
  place(a, poseA, "a"),
  place(b, poseB, "b"),
];

export function contactParts(a: Shape, poseA: T.Pose, b: Shape, poseB: T.Pose): T.PartTouch[] {
  return scoped(() => records(L.partTouch, "contact_parts", ...placeFlat(a, poseA, b, poseB)));
}

export function distanceBetween(a: Shape, poseA: T.Pose, b: Shape, poseB: T.Pose): T.Separation {
  return scoped(() => record(L.separation, "distance_between", ...placeFlat(a, poseA, b, poseB)));
}

export function overlapArea(a: Mask, poseA: T.Pose, b: Mask, poseB: T.Pose): number {
  return scoped(() => answer(f64, "overlap_area", ...placeFlat(a, poseA, b, poseB)));
}

/** The column and row of the first solid pixel of `a` that `b` collides with. */
export function firstOverlap(a: Mask, poseA: T.Pose, b: Shape, poseB: T.Pose): T.Vec2 | null {
  const pixel = scoped(() => answer(L.cell, "first_overlap", ...placeFlat(a, poseA, b, poseB)));
  return pixel.x < 0 ? null : pixel;
}

export function triangleCorners(mesh: Mesh, pose: T.Pose3, triangle: number): T.Vec3[] {
  return scoped(() =>
    answer(tuple(L.vec3, 3), "triangle_corners", place3(mesh, pose, "mesh"), whole(triangle, "triangle")),
  );
}

/** Circles or upright boxes, as arrays of one length. `x` and `y` are the centres. */
export type Batch = { x: T.Floats; y: T.Floats } & ({ radius: T.Floats } | { width: T.Floats; height: T.Floats });

const batch = settings<Record<string, number>>("batch", {
  count: u32,
  x: u32,
  y: u32,
  radius: u32,
  width: u32,
  height: u32,
});
const batchOptions = settings<{ maxPairs?: number }>("batch_options", { _isa: u32, _allocator: u32, maxPairs: u32 });

function putBatch(given: Batch, name: string): number {
  const count = given.x?.length;
  const columns = Object.entries(given).map(([key, values]) => [key, sized(putFloats(values, 1, key), count, key)]);
  return put(batch, { ...Object.fromEntries(columns), count }, name);
}

/** The indices of what one circle or box touches, ascending. */
export function findOverlaps(shape: Shape, position: T.Vec2, many: Batch): Uint32Array {
  return scoped(() => {
    const given = [lendShape(shape, "shape"), put(L.vec2, position, "position"), putBatch(many, "many"), 0];
    const [address, count] = outAll(4, (...room) => call("find_overlaps", ...given, ...room), 1024);
    return new Uint32Array(bytesAt(address, 4 * count));
  });
}

/** The touching pairs of one from each batch, as two indices each, in order. */
export function findPairs(a: Batch, b: Batch, options: { maxPairs?: number } = {}): Uint32Array {
  return scoped(() => {
    const given = [putBatch(a, "a"), putBatch(b, "b"), put(batchOptions, options, "options")];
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
    const [indices, count] = putIntegers(Uint32Array, pairs, 2, "pairs"),
      address = allocate(L.touch.size * count);
    call(
      "find_contacts",
      putAll(placedShape, shapes, "shapes"),
      shapes.length,
      indices,
      count,
      0,
      address,
      L.touch.size,
    );
    return new Table(L.touch, address, count);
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
