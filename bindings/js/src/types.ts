// Plain values. They mean what their C++ namesakes do.
import type { Shape, Shape3 } from "./shape.js";

/** Names a body or a ball. 0 names nothing. Arrays of ids are Float64Arrays. */
export type Id = number;
export type Ids = Float64Array | readonly number[];
/** Flat: x, y, x, y and so on. A Float32Array is the quickest. */
export type Floats = Float32Array | Float64Array | readonly number[];
export type Integers = Uint32Array | Uint16Array | Uint8Array | Int32Array | readonly number[];
export type Bytes = Uint8Array | Uint8ClampedArray | ArrayBuffer;

export interface Vec2 {
  x: number;
  y: number;
}
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}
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
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}
/** Where a mesh's matrix takes x, y and z. */
export type Axes = readonly Vec3[];

export interface Part {
  shape: Shape;
  position?: Vec2;
  angle?: Angle;
}
export interface Part3 {
  shape: Shape3;
  position?: Vec3;
  rotation?: Quat;
}

export type Role = "solid" | "opaque" | "trigger";
export interface TileRef {
  cell: Vec2;
  layer: number;
  tile: number;
}
export interface Tile {
  /** With none, it is the whole cell. */
  shape?: Shape | null;
  position?: Vec2;
  angle?: Angle;
  oneWay?: Vec2;
  roles?: readonly Role[];
  userData?: number;
}
export interface MapObject extends Part {
  tile?: number;
}
export interface TileLayer {
  roles?: readonly Role[];
  columnStep?: Vec2;
  rowStep?: Vec2;
  origin?: Vec2;
  oddColumnShift?: Vec2;
  oddRowShift?: Vec2;
  objects?: readonly MapObject[];
}

export interface Filter {
  category: number;
  collidesWith: number;
}
export interface BodySettings {
  filter?: Filter;
  isStatic?: boolean;
  sensor?: boolean;
  enabled?: boolean;
  group?: number;
  /** A whole number below 2^53. */
  userData?: number;
}
export interface Body extends Part, BodySettings {
  oneWay?: Vec2;
  bullet?: boolean;
  stopAtSolid?: boolean;
}
export interface Body3 extends Part3, BodySettings {}

export interface WorldOptions {
  maxPairs?: number;
  isa?: "best" | "wasm" | "scalar";
}
export interface DetectOptions {
  contacts?: boolean;
  events?: boolean;
  sortPairs?: boolean;
  profile?: boolean;
  sensorContacts?: boolean;
}
export interface Profile {
  boundsMs: number;
  shapesMs: number;
  pixelsMs: number;
  contactsMs: number;
  eventsMs: number;
}
export interface QueryFilter {
  category?: number;
  collidesWith?: number;
  ignore?: Ids;
  /** It may be asked twice about one body. */
  accept?: (id: Id, userData: number) => boolean;
  hitSensors?: boolean;
  skipStartedInside?: boolean;
  skipBackFaces?: boolean;
  role?: Role;
  tolerance?: number;
}

/** `tile` is null unless a map was met. */
interface OnTile {
  tile: TileRef | null;
}
interface OfParts extends OnTile {
  partA: number;
  partB: number;
}
interface OnTriangle {
  triangle: number;
  tag: number;
}
interface OfBodies {
  a: Id;
  b: Id;
}

export interface Touch extends OfParts {
  normal: Vec2;
  depth: number;
  point: Vec2;
  wedged: boolean;
}
export interface PartTouch extends OfParts {
  normal: Vec2;
  depth: number;
  points: Vec2[];
}
export interface Separation extends OfParts {
  distance: number;
  pointA: Vec2;
  pointB: Vec2;
}
export interface Contact extends Touch, OfBodies {
  sensor: boolean;
  fraction: number;
}
export interface Overlap extends OnTile {
  body: Id;
  part: number;
}
export interface Neighbour extends Overlap {
  distance: number;
  point: Vec2;
}
export interface Hit extends Overlap {
  fraction: number;
  point: Vec2;
  normal: Vec2;
  movingPart: number;
  startedInside: boolean;
}
export interface TouchEvent extends OfBodies, OnTile {
  userDataA: number;
  userDataB: number;
  fraction: number;
}
export interface TriggerEvent {
  body: Id;
  map: Id;
  userData: number;
  tile: TileRef;
  wholeLayer: boolean;
}

export interface Touch3 extends OnTriangle {
  normal: Vec3;
  depth: number;
  point: Vec3;
  wedged: boolean;
}
export interface Contact3 extends Touch3, OfBodies {
  sensor: boolean;
}
export interface Overlap3 extends OnTriangle {
  body: Id;
}
export interface Hit3 extends Overlap3 {
  fraction: number;
  point: Vec3;
  normal: Vec3;
  barycentrics: number[];
  backFace: boolean;
  startedInside: boolean;
}

export interface Footing {
  body: Id;
  position: Vec2;
  angle: Rotation;
  airborne: boolean;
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

export interface Ball {
  position?: Vec2;
  velocity?: Vec2;
  radius?: number;
  /** By default, its area. */
  mass?: number;
  restitution?: number;
  filter?: Filter;
  userData?: number;
}
export interface BallSettings {
  bounds?: Bounds | null;
  gravity?: Vec2;
  collisionBudget?: number;
}
export interface BallHit extends OnTile {
  ball: Id;
  other: Id;
  body: Id;
  fraction: number;
  point: Vec2;
  normal: Vec2;
  speed: number;
}

export interface DrawStyle extends Overlap {
  isStatic: boolean;
  sensor: boolean;
  touching: boolean;
  roles: Role[];
  oneWay: Vec2;
}
