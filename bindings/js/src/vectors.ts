// Lengths and products of vectors, with the bits that C++ gives. JavaScript's arithmetic is the library's doubles, so
// they need no call into the module.
import { wrongType } from "./errors.js";
import type { Vec2, Vec3 } from "./types.js";

/** To a float, with 0 for -0. */
const narrow = (value: number): number => Math.fround(value) + 0;
const is3 = (v: Vec2): v is Vec3 => (v as Vec3).z !== undefined;

/** As floats. A 2D vector has a z of 0, which changes no result. */
function floats(v: Vec2, name: string, like: Vec2 = v): Vec3 {
  const z = (v as Vec3 | null)?.z ?? 0;
  if (typeof v?.x !== "number" || typeof v.y !== "number" || typeof z !== "number" || is3(v) !== is3(like)) {
    throw wrongType(name, like === v ? "a vector" : "a vector with the axes of a", v);
  }
  return { x: Math.fround(v.x), y: Math.fround(v.y), z: Math.fround(z) };
}

const sum = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;

/** The dot product, in 2D or 3D. */
export function dot(a: Vec2 | Vec3, b: Vec2 | Vec3): number {
  return narrow(sum(floats(a, "a"), floats(b, "b", a)));
}

/** The cross product: that of +x and +y is +z. */
export function cross(a: Vec3, b: Vec3): Vec3;
/** Positive if the turn from a to b is one from +x toward +y. */
export function cross(a: Vec2, b: Vec2): number;
export function cross(a: Vec2, b: Vec2): Vec3 | number {
  const p = floats(a, "a"),
    q = floats(b, "b", a),
    z = narrow(p.x * q.y - p.y * q.x);
  return is3(a) ? { x: narrow(p.y * q.z - p.z * q.y), y: narrow(p.z * q.x - p.x * q.z), z } : z;
}

/** The length, in 2D or 3D. */
export function length(v: Vec2 | Vec3): number {
  const p = floats(v, "v");
  return narrow(Math.sqrt(sum(p, p)));
}

/** The unit vector in the same direction. Zero gives zero. */
export function normalise(v: Vec3): Vec3;
export function normalise(v: Vec2): Vec2;
export function normalise(v: Vec2): Vec2 | Vec3 {
  const p = floats(v, "v"),
    squared = sum(p, p),
    size = squared === 0 ? 1 : Math.sqrt(squared),
    x = narrow(p.x / size),
    y = narrow(p.y / size);
  return is3(v) ? { x, y, z: narrow(p.z / size) } : { x, y };
}
