// The plain values that have a form of their own in JavaScript. The rest follow from C's.
import type {
  Body,
  Footing,
  Footing3,
  Hit,
  Hit3,
  Overlap,
  Overlap3,
  Quat,
  QueryFilter,
  Sighting,
  Vec2,
  Vec3,
} from "./generated_types.js";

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

export interface MoveOptions<Vec = Vec2, AnyFooting = Footing & { nearby?: Sighting[] }> {
  up?: Vec;
  maxSlope?: number;
  stepHeight?: number;
  snapDistance?: number;
  dropThrough?: boolean;
  footing?: AnyFooting;
  filter?: QueryFilter;
  /** How far it may slip aside, round a ceiling's edge or into a doorway. */
  cornerCorrection?: number;
  pushedBySolids?: boolean;
  /** It pushes the bodies of these categories. */
  pushable?: number;
}
export type MoveOptions3 = MoveOptions<Vec3, Footing3>;

export interface MoveIn<Vec, AnyHit> {
  position: Vec;
  onFloor: boolean;
  onWall: boolean;
  onCeiling: boolean;
  crushed: boolean;
  /** What is left of `by`, once it slides along what it met. */
  velocity: Vec;
  floor: AnyHit | null;
  wall: AnyHit | null;
  ceiling: AnyHit | null;
  /** How far the floor that it ends on, or has left, moved since the last move. */
  floorVelocity: Vec;
  hits: AnyHit[];
  pushed: { body: Id; position: Vec }[];
  crushers: Id[];
}
export interface Move extends MoveIn<Vec2, Hit> {
  footing: Footing & { nearby: Sighting[] };
  floorTurn: Rotation;
  entered: Overlap[];
}
export interface Move3 extends MoveIn<Vec3, Hit3> {
  footing: Footing3;
  floorTurn: Quat;
  entered: Overlap3[];
}
