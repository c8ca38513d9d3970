// Generated from include/carom/c by ./dev generate. Do not edit.
import * as C from "./codecs.js";
import * as L from "./generated_layouts.js";
import * as P from "./placing.js";
import type * as T from "./types.js";
import { scoped } from "./runtime.js";
import { Shape, Shape3 } from "./shape.js";
import { Mesh } from "./shapes3.js";

/** Whether the shapes collide. Touching counts, except for masks, which must share area. */
export function overlaps(a: Shape, poseA: T.Pose, b: Shape, poseB: T.Pose): boolean;
/** Whether the shapes collide. Touching counts. */
export function overlaps(a: Shape3, poseA: T.Pose3, b: Shape3, poseB: T.Pose3): boolean;
export function overlaps(...given: unknown[]): unknown {
  return Reflect.apply(given[0] instanceof Shape3 ? overlaps3 : overlaps2, undefined, given);
}
function overlaps2(a: Shape, poseA: T.Pose, b: Shape, poseB: T.Pose): boolean {
  return scoped(() => C.answer(C.bool, "overlaps", P.place(a, poseA, "a"), P.place(b, poseB, "b")));
}
function overlaps3(a: Shape3, poseA: T.Pose3, b: Shape3, poseB: T.Pose3): boolean {
  return scoped(() => C.answer(C.bool, "overlaps3", P.place3(a, poseA, "a"), P.place3(b, poseB, "b")));
}

/** The contact, which is found exactly when they overlap. */
export function contact(a: Shape, poseA: T.Pose, b: Shape, poseB: T.Pose): T.Touch | null;
/** The contact, which is found exactly when they overlap. */
export function contact(a: Shape3, poseA: T.Pose3, b: Shape3, poseB: T.Pose3): T.Touch3 | null;
export function contact(...given: unknown[]): unknown {
  return Reflect.apply(given[0] instanceof Shape3 ? contact3 : contact2, undefined, given);
}
function contact2(a: Shape, poseA: T.Pose, b: Shape, poseB: T.Pose): T.Touch | null {
  return scoped(() => C.record(L.touch, "contact_between", P.place(a, poseA, "a"), P.place(b, poseB, "b")));
}
function contact3(a: Shape3, poseA: T.Pose3, b: Shape3, poseB: T.Pose3): T.Touch3 | null {
  return scoped(() => C.record(L.touch3, "contact_between3", P.place3(a, poseA, "a"), P.place3(b, poseB, "b")));
}

/** The touching pairs of parts, ordered by tile, part_a and part_b. */
export function contactParts(a: Shape, poseA: T.Pose, b: Shape, poseB: T.Pose): T.PartTouch[];
/** A manifold for each pair of pieces that touch, in order of sub-shape. There is none unless they overlap. */
export function contactParts(a: Shape3, poseA: T.Pose3, b: Shape3, poseB: T.Pose3): T.PartTouch3[];
export function contactParts(...given: unknown[]): unknown {
  return Reflect.apply(given[0] instanceof Shape3 ? contactParts3 : contactParts2, undefined, given);
}
function contactParts2(a: Shape, poseA: T.Pose, b: Shape, poseB: T.Pose): T.PartTouch[] {
  return scoped(() => C.records(L.partTouch, "contact_parts", P.place(a, poseA, "a"),
      P.place(b, poseB, "b")) as T.PartTouch[]);
}
function contactParts3(a: Shape3, poseA: T.Pose3, b: Shape3, poseB: T.Pose3): T.PartTouch3[] {
  return scoped(() => C.records(L.partTouch3, "contact_parts3", P.place3(a, poseA, "a"),
      P.place3(b, poseB, "b")) as T.PartTouch3[]);
}

/** The tightest bounds, rounded outward. */
export function boundsOf(shape: Shape, pose: T.Pose): T.Bounds;
/** The tightest bounds, rounded outward. */
export function boundsOf(shape: Shape3, pose: T.Pose3): T.Bounds<T.Vec3>;
export function boundsOf(...given: unknown[]): unknown {
  return Reflect.apply(given[0] instanceof Shape3 ? boundsOf3 : boundsOf2, undefined, given);
}
function boundsOf2(shape: Shape, pose: T.Pose): T.Bounds {
  return scoped(() => C.answer(L.bounds, "bounds_of", P.place(shape, pose, "shape")));
}
function boundsOf3(shape: Shape3, pose: T.Pose3): T.Bounds<T.Vec3> {
  return scoped(() => C.answer(L.bounds3, "bounds_of3", P.place3(shape, pose, "shape")));
}

/** Where a ray first meets the shape. One that starts inside hits at fraction 0. */
export function castRay(from: T.Vec2, to: T.Vec2, shape: Shape, pose: T.Pose): T.Hit | null;
/** Where a ray first meets the shape. One that starts inside hits at fraction 0, and none slips between triangles
 * that share an edge or a vertex. */
export function castRay(from: T.Vec3, to: T.Vec3, shape: Shape3, pose: T.Pose3): T.Hit3 | null;
export function castRay(...given: unknown[]): unknown {
  return Reflect.apply(given[2] instanceof Shape3 ? castRay3 : castRay2, undefined, given);
}
function castRay2(from: T.Vec2, to: T.Vec2, shape: Shape, pose: T.Pose): T.Hit | null {
  return scoped(() => C.record(L.hit, "cast_ray", C.putEnds(L.vec2, from, to), P.place(shape, pose, "shape")));
}
function castRay3(from: T.Vec3, to: T.Vec3, shape: Shape3, pose: T.Pose3): T.Hit3 | null {
  return scoped(() => C.record(L.hit3, "cast_ray3", C.putEnds(L.vec3, from, to), P.place3(shape, pose, "shape")));
}

/** Where `a` first meets `b` as it goes `by`, without turning. Shapes that start touching hit only where they would
 * go deeper. The normal faces a. */
export function sweep(a: Shape, poseA: T.Pose, by: T.Vec2, b: Shape, poseB: T.Pose): T.Hit | null;
/** Where `a` first meets `b` as it goes `by`, without turning. It must be convex, or a compound of convex shapes.
 * Shapes that start touching hit only where they would go deeper. */
export function sweep(a: Shape3, poseA: T.Pose3, by: T.Vec3, b: Shape3, poseB: T.Pose3): T.Hit3 | null;
export function sweep(...given: unknown[]): unknown {
  return Reflect.apply(given[0] instanceof Shape3 ? sweep3 : sweep2, undefined, given);
}
function sweep2(a: Shape, poseA: T.Pose, by: T.Vec2, b: Shape, poseB: T.Pose): T.Hit | null {
  return scoped(() => C.record(L.hit, "sweep", P.place(a, poseA, "a"), C.put(L.vec2, by, "by"),
      P.place(b, poseB, "b")));
}
function sweep3(a: Shape3, poseA: T.Pose3, by: T.Vec3, b: Shape3, poseB: T.Pose3): T.Hit3 | null {
  return scoped(() => C.record(L.hit3, "sweep3", P.place3(a, poseA, "a"), C.put(L.vec3, by, "by"),
      P.place3(b, poseB, "b")));
}

/** carom_sweep(), while `a` also turns evenly about its own origin by `turn` radians. */
export function sweepTurning(a: Shape, poseA: T.Pose, by: T.Vec2, turn: number, b: Shape, poseB: T.Pose): T.Hit | null;
/** carom_sweep3(), while `a` also turns evenly about its own origin. `turn` is an axis whose length is the radians. */
export function sweepTurning(a: Shape3, poseA: T.Pose3, by: T.Vec3, turn: T.Vec3, b: Shape3,
    poseB: T.Pose3): T.Hit3 | null;
export function sweepTurning(...given: unknown[]): unknown {
  return Reflect.apply(given[0] instanceof Shape3 ? sweepTurning3 : sweepTurning2, undefined, given);
}
function sweepTurning2(a: Shape, poseA: T.Pose, by: T.Vec2, turn: number, b: Shape, poseB: T.Pose): T.Hit | null {
  return scoped(() => C.record(L.hit, "sweep_turning", P.place(a, poseA, "a"), C.put(L.vec2, by, "by"),
      C.real(turn, "turn"), P.place(b, poseB, "b")));
}
function sweepTurning3(a: Shape3, poseA: T.Pose3, by: T.Vec3, turn: T.Vec3, b: Shape3, poseB: T.Pose3): T.Hit3 | null {
  return scoped(() => C.record(L.hit3, "sweep_turning3", P.place3(a, poseA, "a"), C.put(L.vec3, by, "by"),
      C.put(L.vec3, turn, "turn"), P.place3(b, poseB, "b")));
}

/** Where such a sweep has taken a shape by a fraction of its way, from 0 to 1. */
export function poseAlong(pose: T.Pose, by: T.Vec2, turn: number, fraction: number): T.Pose;
/** Where such a sweep has taken a shape by a fraction of its way, from 0 to 1. */
export function poseAlong(pose: T.Pose3, by: T.Vec3, turn: T.Vec3, fraction: number): T.Pose3;
export function poseAlong(...given: unknown[]): unknown {
  return Reflect.apply(typeof given[2] !== "number" ? poseAlong3 : poseAlong2, undefined, given);
}
function poseAlong2(pose: T.Pose, by: T.Vec2, turn: number, fraction: number): T.Pose {
  return scoped(() => C.answer(P.pose, "pose_along", C.put(P.pose, pose, "pose"), C.put(L.vec2, by, "by"),
      C.real(turn, "turn"), C.real(fraction, "fraction")));
}
function poseAlong3(pose: T.Pose3, by: T.Vec3, turn: T.Vec3, fraction: number): T.Pose3 {
  return scoped(() => C.answer(P.pose3, "pose_along3", C.put(P.pose3, pose, "pose"), C.put(L.vec3, by, "by"),
      C.put(L.vec3, turn, "turn"), C.real(fraction, "fraction")));
}

/** A sweep in which both move, at steady speeds. The point is where they are when they meet. */
export function timeOfImpact(a: Shape, poseA: T.Pose, byA: T.Vec2, b: Shape, poseB: T.Pose, byB: T.Vec2): T.Hit | null;
/** A sweep in which both move, at steady speeds. The point is where they are when they meet. */
export function timeOfImpact(a: Shape3, poseA: T.Pose3, byA: T.Vec3, b: Shape3, poseB: T.Pose3,
    byB: T.Vec3): T.Hit3 | null;
export function timeOfImpact(...given: unknown[]): unknown {
  return Reflect.apply(given[0] instanceof Shape3 ? timeOfImpact3 : timeOfImpact2, undefined, given);
}
function timeOfImpact2(a: Shape, poseA: T.Pose, byA: T.Vec2, b: Shape, poseB: T.Pose, byB: T.Vec2): T.Hit | null {
  return scoped(() => C.record(L.hit, "time_of_impact", P.place(a, poseA, "a"), C.put(L.vec2, byA, "byA"),
      P.place(b, poseB, "b"), C.put(L.vec2, byB, "byB")));
}
function timeOfImpact3(a: Shape3, poseA: T.Pose3, byA: T.Vec3, b: Shape3, poseB: T.Pose3, byB: T.Vec3): T.Hit3 | null {
  return scoped(() => C.record(L.hit3, "time_of_impact3", P.place3(a, poseA, "a"), C.put(L.vec3, byA, "byA"),
      P.place3(b, poseB, "b"), C.put(L.vec3, byB, "byB")));
}

/** The distance between two shapes, and their closest points. */
export function distanceBetween(a: Shape, poseA: T.Pose, b: Shape, poseB: T.Pose): T.Separation;
/** The distance between two shapes, and their closest points. */
export function distanceBetween(a: Shape3, poseA: T.Pose3, b: Shape3, poseB: T.Pose3): T.Separation3;
export function distanceBetween(...given: unknown[]): unknown {
  return Reflect.apply(given[0] instanceof Shape3 ? distanceBetween3 : distanceBetween2, undefined, given);
}
function distanceBetween2(a: Shape, poseA: T.Pose, b: Shape, poseB: T.Pose): T.Separation {
  return scoped(() => C.record(L.separation, "distance_between", P.place(a, poseA, "a"), P.place(b, poseB, "b")));
}
function distanceBetween3(a: Shape3, poseA: T.Pose3, b: Shape3, poseB: T.Pose3): T.Separation3 {
  return scoped(() => C.record(L.separation3, "distance_between3", P.place3(a, poseA, "a"), P.place3(b, poseB, "b")));
}

/** The point of the shape that is nearest to `point`, which is that itself if it lies inside. An empty shape has
 * none, which is an error. */
export function closestPoint(shape: Shape, pose: T.Pose, point: T.Vec2): T.Vec2;
/** The point of the shape that is nearest to `point`, which is that itself if it lies inside. An empty shape has
 * none, which is an error. */
export function closestPoint(shape: Shape3, pose: T.Pose3, point: T.Vec3): T.Vec3;
export function closestPoint(...given: unknown[]): unknown {
  return Reflect.apply(given[0] instanceof Shape3 ? closestPoint3 : closestPoint2, undefined, given);
}
function closestPoint2(shape: Shape, pose: T.Pose, point: T.Vec2): T.Vec2 {
  return scoped(() => C.answer(L.vec2, "closest_point", P.place(shape, pose, "shape"), C.put(L.vec2, point, "point")));
}
function closestPoint3(shape: Shape3, pose: T.Pose3, point: T.Vec3): T.Vec3 {
  return scoped(() => C.answer(L.vec3, "closest_point3", P.place3(shape, pose, "shape"),
      C.put(L.vec3, point, "point")));
}

/** Whether a point lies in the shape or on it. */
export function contains(shape: Shape, pose: T.Pose, point: T.Vec2): boolean;
/** Whether a point lies in the shape or on it. */
export function contains(shape: Shape3, pose: T.Pose3, point: T.Vec3): boolean;
export function contains(...given: unknown[]): unknown {
  return Reflect.apply(given[0] instanceof Shape3 ? contains3 : contains2, undefined, given);
}
function contains2(shape: Shape, pose: T.Pose, point: T.Vec2): boolean {
  return scoped(() => C.answer(C.bool, "contains", P.place(shape, pose, "shape"), C.put(L.vec2, point, "point")));
}
function contains3(shape: Shape3, pose: T.Pose3, point: T.Vec3): boolean {
  return scoped(() => C.answer(C.bool, "contains3", P.place3(shape, pose, "shape"), C.put(L.vec3, point, "point")));
}

/** One triangle's corners, after the mesh's matrix and the pose. */
export function triangleCorners(mesh: Mesh, pose: T.Pose3, triangle: number): T.Vec3[] {
  return scoped(() => C.answer(C.tuple(L.vec3, 3), "triangle_corners", P.place3(mesh, pose, "mesh"),
      C.whole(triangle, "triangle")));
}
