// The plain values that have a form of their own in JavaScript. The rest follow from C's.
import type { Body, Footing, Hit, Overlap, Quat, QueryFilter, Vec2, Vec3 } from "./generated_types.js";

export type * from "./generated_types.js";

/** Names a body or a ball. 0 names nothing. Arrays of ids are Float64Arrays. */
export type Id = number;
export type Ids = Float64Array | readonly number[];
/** Flat: x, y, x, y and so on. A Float32Array is the quickest. */
export type Floats = Float32Array | Float64Array | readonly number[];
export type Integers = Uint32Array | Uint16Array | Uint8Array | Int32Array | readonly number[];
export type Bytes = Uint8Array | Uint8ClampedArray | ArrayBuffer;

export interface Rotation {
  cos: number;
  sin: number;
}
/** Radians, or a cosine and a sine. */
export type Angle = number | Rotation;
export interface Pose extends Vec2 {
  angle?: Angle;
}
export interface Pose3 extends Vec3 {
  rotation?: Quat;
}
export interface Bounds<Vec = Vec2> {
  min: Vec;
  max: Vec;
}
/** Where a mesh's matrix takes x, y and z. */
export type Axes = readonly Vec3[];

export type Role = "solid" | "opaque" | "trigger";
export type Isa = "best" | "wasm" | "scalar";
/** Says whether a query may find a body. */
export type Accept = (id: Id, userData: number) => boolean;
export type BodySettings = Omit<Body, "shape" | "position" | "angle" | "oneWay">;

export interface Profile {
  boundsMs: number;
  shapesMs: number;
  pixelsMs: number;
  contactsMs: number;
  eventsMs: number;
}

export interface MoveOptions {
  up?: Vec2;
  maxSlope?: number;
  stepHeight?: number;
  snapDistance?: number;
  dropThrough?: boolean;
  footing?: Footing;
  filter?: QueryFilter;
}
export interface Move {
  position: Vec2;
  onFloor: boolean;
  onWall: boolean;
  onCeiling: boolean;
  crushed: boolean;
  floor: Hit | null;
  footing: Footing;
  hits: Hit[];
  entered: Overlap[];
}
