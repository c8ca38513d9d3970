// Generated from include/carom/c by ./dev generate. Do not edit.
import type * as T from "./types.js";
import { Shape, Shape3 } from "./shape.js";

/** The codes of errors, from status 1 on. @internal */
export const STATUS_CODES = ["invalid_argument", "invalid_shape", "stale_id", "limit_exceeded", "out_of_memory",
    "unsupported", "file_error", "bad_format"] as const;
export type StatusCode =
  | "invalid_argument"
  | "invalid_shape"
  | "stale_id"
  | "limit_exceeded"
  | "out_of_memory"
  | "unsupported"
  | "file_error"
  | "bad_format";

/** A point or a direction in 2D. */
export interface Vec2 {
  x: number;
  y: number;
}

/** What a result met within a shape, in the same way for every kind and in both dimensions. What does not apply is
 * 0. */
export interface SubShape {
  /** The index among a compound's parts; in a tile map, those of the compound that the tile holds. */
  part: number;
  /** If that part is a compound too, which of its parts. */
  innerPart: number;
  /** A tile's column, row and layer; a height field's column, 0 and row; or a voxel's x, y and z. */
  cell: T.Vec3;
  /** A mesh's triangle, a chain's segment, or a triangle of a height field's cell. */
  piece: number;
}

/** A shape and where it stands. */
export interface Part {
  shape: Shape;
  position?: T.Vec2;
  angle?: T.Angle;
}

/** A block of pixels, counted from the top left of an image. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Which pixels of an image are solid. */
export interface MaskOptions {
  /** Alpha at or above this is solid. Default: 128. */
  threshold?: number;
  /** Pixels of this red, green and blue are empty. */
  colorKey?: number[] | null;
  isa?: T.Isa;
}

/** Where in a map something was met. `tile` is 0 if it was no map. In a layer of objects, cell.x is the object's
 * index. */
export interface TileRef {
  cell: T.Vec2;
  layer: number;
  tile: number;
}

/** What a cell can hold. */
export interface Tile {
  /** It plays those of its layer's roles that are also here. */
  roles?: readonly T.Role[];
  userData?: number;
  /** Any but a map, placed from the cell's corner. It may be null, for the whole cell. */
  shape?: Shape | null;
  position?: T.Vec2;
  angle?: T.Angle;
  /** As a body's. */
  oneWay?: T.Vec2;
}

/** A shape that stands anywhere in a layer, with the roles, one-way direction and user data of tile number `tile`. */
export interface MapObject {
  shape: Shape;
  position?: T.Vec2;
  angle?: T.Angle;
  /** Default: 1. */
  tile?: number;
}

/** One layer of a tile map. A cell's corner is origin + x * column_step + y * row_step, plus the shifts that apply. */
export interface TileLayer {
  roles?: readonly T.Role[];
  /** Default: {1, 0}. */
  columnStep?: T.Vec2;
  /** Default: {0, 1}. */
  rowStep?: T.Vec2;
  origin?: T.Vec2;
  oddColumnShift?: T.Vec2;
  oddRowShift?: T.Vec2;
  /** Relative to the origin; a layer that has any has no cells. */
  objects?: readonly T.MapObject[];
}

/** How two shapes meet. Moving b by normal * depth parts them. */
export interface Touch {
  /** A unit vector from a to b. */
  normal: T.Vec2;
  depth: number;
  /** Lies in both. */
  point: T.Vec2;
  /** Of a compound, the part that is in deepest. */
  partA: number;
  /** Of a compound, the part that is in deepest. */
  partB: number;
  /** Of b if it is a map, else of a. */
  tile: T.TileRef | null;
  /** They have no room to part, so this move leaves them touching elsewhere. */
  wedged: boolean;
  /** What is in deepest within a. */
  subShapeA: T.SubShape;
  /** And within b. */
  subShapeB: T.SubShape;
}

/** How one part of a meets one part of b. Each tile of a map is a part. */
export interface PartTouch {
  partA: number;
  partB: number;
  normal: T.Vec2;
  depth: number;
  points: T.Vec2[];
  tile: T.TileRef | null;
  /** What touches within a. */
  subShapeA: T.SubShape;
  /** And within b. */
  subShapeB: T.SubShape;
}

/** Where a ray or a moving shape first meets something. */
export interface Hit {
  /** Names nothing where there is no world. */
  body: T.Id;
  /** Of the way, from 0 to 1. */
  fraction: number;
  point: T.Vec2;
  /** A unit vector that faces the caster. */
  normal: T.Vec2;
  /** Of the compound that was hit, and of the one that moved. */
  part: number;
  /** Of the compound that was hit, and of the one that moved. */
  movingPart: number;
  tile: T.TileRef | null;
  startedInside: boolean;
  /** What was hit within the body. */
  subShape: T.SubShape;
  /** What hit it within the moving shape. */
  movingSubShape: T.SubShape;
}

/** How far apart two shapes are. */
export interface Separation {
  /** 0 if they touch; infinite if one is an empty mask or map. */
  distance: number;
  /** The closest points. */
  pointA: T.Vec2;
  /** The closest points. */
  pointB: T.Vec2;
  partA: number;
  partB: number;
  tile: T.TileRef | null;
  /** Where the closest point lies within a. */
  subShapeA: T.SubShape;
  /** And within b. */
  subShapeB: T.SubShape;
}

/** How a batch of tests is run. */
export interface BatchOptions {
  isa?: T.Isa;
  /** Finding pairs fails when more touch. Default: 8000000. */
  maxPairs?: number;
}

/** A point or a direction in 3D. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A turn in 3D. {0, 0, 0, 1} is none. Any length but zero will do. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  /** Default: 1. */
  w: number;
}

/** A shape and where it stands. */
export interface Part3 {
  shape: Shape3;
  position?: T.Vec3;
  rotation?: T.Quat;
}

/** How a hull is built. */
export interface HullOptions {
  /** 0 for no cap, or else 4 or more. The points that stand out furthest are kept, so it lies within the whole hull. */
  maxVertices?: number;
}

/** How a mesh is built, and if it comes from a file, what is taken from that. */
export interface ModelOptions {
  /** If there are any, only these are read of a file: glTF nodes with all below them, OBJ objects and groups, or STL
   * solids. A `*` stands for any run of characters. A name that matches nothing is an error. */
  nodes?: readonly string[];
  /** These are left out, even from within `nodes`; they need not exist. */
  skipNodes?: readonly string[];
  /** Keeps where a file's vertices went, and welds only those that must move together. */
  mapVertices?: boolean;
  /** Whether names such as "UCX_rock" and "floor-col" decide a model's shape. Default: true. */
  marks?: boolean;
}

/** Three indices into a mesh's vertices, anticlockwise from the front, and the triangle's tag. */
export interface Triangle {
  corners: number[];
  tag: number;
}

/** How two shapes meet. Moving b by normal * depth parts them. */
export interface Touch3 {
  normal: T.Vec3;
  depth: number;
  point: T.Vec3;
  /** If either is a mesh, of the triangle that is in deepest. */
  triangle: number;
  /** If either is a mesh, of the triangle that is in deepest. */
  tag: number;
  /** They have no room to part, so this move leaves them touching elsewhere. */
  wedged: boolean;
  /** What is in deepest within a. */
  subShapeA: T.SubShape;
  /** And within b. */
  subShapeB: T.SubShape;
}

/** A manifold: how one convex piece of a meets one of b. A piece is a triangle, a voxel, a part or a whole. */
export interface PartTouch3 {
  /** A unit vector from a to b, which never shows an edge or a face that a neighbour hides. */
  normal: T.Vec3;
  /** That of the first point, which is the deepest. */
  depth: number;
  /** Half way between the two surfaces. */
  points: T.Vec3[];
  /** The overlap at each point, along the normal. */
  depths: number[];
  /** That of b's piece, or if that is 0, of a's. */
  tag: number;
  /** The piece of a. */
  subShapeA: T.SubShape;
  /** The piece of b. */
  subShapeB: T.SubShape;
}

/** Where a ray or a moving shape first meets something. */
export interface Hit3 {
  body: T.Id;
  fraction: number;
  point: T.Vec3;
  normal: T.Vec3;
  /** These and the next two are for meshes. */
  triangle: number;
  /** These and the next two are for meshes. */
  tag: number;
  /** The weights of the triangle's corners at the point. */
  barycentrics: number[];
  backFace: boolean;
  startedInside: boolean;
  /** What was hit within the body. */
  subShape: T.SubShape;
  /** What hit it within the moving shape. */
  movingSubShape: T.SubShape;
}

/** How far apart two shapes are. */
export interface Separation3 {
  /** 0 if they touch; infinite if one is empty. */
  distance: number;
  /** The closest points. */
  pointA: T.Vec3;
  /** The closest points. */
  pointB: T.Vec3;
  /** Where the closest point lies within a. */
  subShapeA: T.SubShape;
  /** And within b. */
  subShapeB: T.SubShape;
}

/** A world's threads, memory and limits. */
export interface WorldOptions {
  isa?: T.Isa;
  /** A detect fails when more touch. Default: 8000000. */
  maxPairs?: number;
}

/** Where a world's origin lies, in the coordinates that the world began with. In 2D, z is 0. */
export interface Origin {
  x: number;
  y: number;
  z: number;
}

/** Two bodies can pair when each one's `category` has a bit in the other's `collidesWith`. */
export interface Filter {
  /** Default: 1. */
  category: number;
  /** Default: 0xFFFFFFFF. */
  collidesWith: number;
}

/** What a detect works out besides the pairs. */
export interface DetectOptions {
  /** Measures a contact for each pair. Default: true. */
  contacts?: boolean;
  /** What changed since the last detect that asked for them. Default: true. */
  events?: boolean;
  /** Puts the pairs in id order. */
  sortPairs?: boolean;
  /** Fills in the results' times. */
  profile?: boolean;
  /** Measures the contacts of sensors too. */
  sensorContacts?: boolean;
}

/** How two bodies meet. Moving b by normal * depth parts them. */
export interface Contact {
  a: T.Id;
  b: T.Id;
  /** A unit vector from a to b. */
  normal: T.Vec2;
  depth: number;
  point: T.Vec2;
  partA: number;
  partB: number;
  /** Whether either is one; without `sensorContacts`, the geometry and tile are then zero. */
  sensor: boolean;
  /** They have no room to part, so this move leaves them touching elsewhere. */
  wedged: boolean;
  tile: T.TileRef | null;
  /** How far along its way a bullet met the other; else 1. */
  fraction: number;
  /** If a is a chain, the segment that is in deepest. */
  pieceA: number;
  /** Likewise for b. */
  pieceB: number;
}

/** Two bodies began or ceased to touch. In an end event either may have been removed since. */
export interface TouchEvent {
  a: T.Id;
  b: T.Id;
  userDataA: number;
  userDataB: number;
  tile: T.TileRef | null;
  /** In a begin event, how far along its way a bullet met the other; else 1. */
  fraction: number;
  /** That of a when the touch began, in the end event too. */
  categoryA: number;
  /** Likewise for b. */
  categoryB: number;
}

/** A body began or ceased to touch one trigger tile of a map. */
export interface TriggerEvent {
  body: T.Id;
  map: T.Id;
  userData: number;
  tile: T.TileRef;
  /** The body entered or left the layer as a whole. */
  wholeLayer: boolean;
}

/** A shape in a 2D world, with its settings. */
export interface Body {
  group?: number;
  userData?: number;
  /** Must be set. */
  shape: Shape;
  position?: T.Vec2;
  angle?: T.Angle;
  filter?: T.Filter;
  /** If not zero, the side from which it blocks, in its own frame. */
  oneWay?: T.Vec2;
  /** Two static bodies are never a pair. */
  isStatic?: boolean;
  /** Forms pairs, but blocks nothing. */
  sensor?: boolean;
  /** Default: true. */
  enabled?: boolean;
  /** Also pairs with all that it met on the way from where the last detect found it. */
  bullet?: boolean;
  /** A detect moves such a bullet back to where it first met a body that is no sensor. */
  stopAtSolid?: boolean;
}

/** Which bodies a query may find, in 2D or 3D. It never finds one that is disabled, or in a group that is off. */
export interface QueryFilter {
  /** As for a pair. Default: 0xFFFFFFFF. */
  category?: number;
  /** Default: 0xFFFFFFFF. */
  collidesWith?: number;
  /** The role whose layers of maps count. */
  role?: T.Role;
  /** May hold stale ids. */
  ignore?: T.Ids;
  /** If set, a body must also pass this; it may be asked twice about one. */
  accept?: T.Accept;
  /** Lets rays, sweeps and sight lines hit them; other queries always find them. */
  hitSensors?: boolean;
  /** A ray passes through what it starts in or on. */
  skipStartedInside?: boolean;
  /** A ray passes through triangles that it meets from behind. */
  skipBackFaces?: boolean;
  /** For sweeps and movers, an overlap no deeper counts as touching. */
  tolerance?: number | null;
  /** In 3D, it passes through the triangles, cells and voxels that have these tags. */
  skipTags?: T.Integers;
  /** If there are any, it also passes through those that have any other. */
  onlyTags?: T.Integers;
}

/** A body that a point, a region or a shape touches, with the first part or tile that it does. */
export interface Overlap {
  body: T.Id;
  part: number;
  tile: T.TileRef | null;
  /** The first piece that is touched. */
  subShape: T.SubShape;
}

/** A body near a point. */
export interface Neighbour {
  body: T.Id;
  /** 0 if it holds the point. */
  distance: number;
  /** Its closest. */
  point: T.Vec2;
  part: number;
  tile: T.TileRef | null;
  /** Where the closest point lies. */
  subShape: T.SubShape;
}

/** A shape in a 3D world, with its settings. */
export interface Body3 {
  group?: number;
  userData?: number;
  /** Must be set. */
  shape: Shape3;
  position?: T.Vec3;
  rotation?: T.Quat;
  filter?: T.Filter;
  /** Two static bodies are never a pair. */
  isStatic?: boolean;
  /** Forms pairs, but blocks nothing. */
  sensor?: boolean;
  /** Default: true. */
  enabled?: boolean;
  /** If not zero, the side from which it blocks, in its own frame. */
  oneWay?: T.Vec3;
  /** Also pairs with all that it met on the way from where the last detect found it. */
  bullet?: boolean;
  /** A detect moves such a bullet back to where it first met a body that is no sensor. */
  stopAtSolid?: boolean;
}

/** How two bodies meet. Moving b by normal * depth parts them. */
export interface Contact3 {
  a: T.Id;
  b: T.Id;
  normal: T.Vec3;
  depth: number;
  point: T.Vec3;
  triangle: number;
  tag: number;
  sensor: boolean;
  wedged: boolean;
  /** How far along its way a bullet met the other; else 1. */
  fraction: number;
  /** What is in deepest within a. */
  subShapeA: T.SubShape;
  /** And within b. */
  subShapeB: T.SubShape;
}

/** A body near a point. */
export interface Neighbour3 {
  body: T.Id;
  /** 0 if it holds the point. */
  distance: number;
  /** Its closest. */
  point: T.Vec3;
  /** Of the piece on which that lies. */
  tag: number;
  /** Where the closest point lies. */
  subShape: T.SubShape;
}

/** A body that is touched, and if it is a mesh, the first triangle that is. */
export interface Overlap3 {
  body: T.Id;
  triangle: number;
  tag: number;
  /** The first piece that is touched. */
  subShape: T.SubShape;
}

/** A body near a character, and where that was. */
export interface Sighting {
  body: T.Id;
  position: T.Vec2;
  angle: T.Rotation;
  /** It stayed where it was while the character was lifted. */
  stays: boolean;
}

/** A crate that a character pushed, and where to put it. */
export interface Shove {
  body: T.Id;
  position: T.Vec2;
}

/** The body under a character, and where that was. Pass it from each move to the next. */
export interface Footing {
  body: T.Id;
  position: T.Vec2;
  angle: T.Rotation;
  airborne: boolean;
  /** Which of the world's origins the pose is seen from; 0 is the present one. */
  originStamp: number;
}

/** A body near a character in 3D, and where that was. */
export interface Sighting3 {
  body: T.Id;
  position: T.Vec3;
  rotation: T.Quat;
  stays: boolean;
}

/** The body under a character in 3D and those round it, and where they were. Pass it from each move to the next. */
export interface Footing3 {
  body: T.Id;
  position: T.Vec3;
  rotation: T.Quat;
  airborne: boolean;
  originStamp: number;
  /** The nearest others, which push it if they move. */
  nearby: T.Sighting3[];
}

/** A crate that a character pushed in 3D, and where to put it. */
export interface Shove3 {
  body: T.Id;
  position: T.Vec3;
}

/** Solid pixels, or filled cells of one layer, that are joined by their sides to each other and to no others. */
export interface Island {
  /** One of its cells, by which it is taken out. */
  cell: T.Vec2;
  /** The least column and row of its cells. */
  first: T.Vec2;
  /** The greatest. */
  last: T.Vec2;
  /** How many cells it has. */
  size: number;
}

/** Voxels that are joined by their faces to each other and to no others. */
export interface Island3 {
  /** One of its cells, by which it is taken out. */
  cell: T.Vec3;
  /** The least x, y and z of its cells. */
  first: T.Vec3;
  /** The greatest. */
  last: T.Vec3;
  /** How many cells it has. */
  size: number;
}

/** Where to look for islands, and what holds the rest: in the shape's own frame, or for a body in the world's. */
export interface IslandOptions {
  /** The bounds of an edit: only pieces with a cell in it or next to it are looked at. */
  region?: T.Bounds | null;
  /** The pieces with a cell here are held; without it, the largest that is looked at is. */
  anchor?: T.Bounds | null;
  /** Of a map. */
  layer?: number;
}

/** Where to look for islands of voxels, and what holds the rest: in the shape's own frame, or for a body in the
 * world's. */
export interface Island3Options {
  /** The bounds of an edit: only pieces with a cell in it or next to it are looked at. */
  region?: T.Bounds<T.Vec3> | null;
  /** The pieces with a cell here are held; without it, the largest that is looked at is. */
  anchor?: T.Bounds<T.Vec3> | null;
}

/** What holds for all the balls of a simulation. */
export interface BallSettings {
  gravity?: T.Vec2;
  /** Collisions in a step for each ball of a cluster, from 4 to 65,000. Default: 64. */
  collisionBudget?: number;
  /** No ball leaves them. */
  bounds?: T.Bounds | null;
}

/** A ball, with its settings. */
export interface Ball {
  /** Default: 1. */
  radius?: number;
  userData?: number;
  position?: T.Vec2;
  velocity?: T.Vec2;
  /** If 0 or unset, its area. */
  mass?: number;
  /** From 0 to 1; a collision uses the smaller of the two. Default: 1. */
  restitution?: number;
  filter?: T.Filter;
}

/** A ball bounced off another, off a body, or, if both those ids name nothing, off the bounds. */
export interface BallHit {
  ball: T.Id;
  other: T.Id;
  body: T.Id;
  tile: T.TileRef | null;
  /** Of the step. */
  fraction: number;
  point: T.Vec2;
  /** A unit vector that faces `ball`. */
  normal: T.Vec2;
  /** At which the two were closing. */
  speed: number;
}

/** What a renderer needs to choose a colour. */
export interface DrawStyle {
  body: T.Id;
  part: number;
  isStatic: boolean;
  sensor: boolean;
  /** Whether it was in a pair at the last detect. */
  touching: boolean;
  tile: T.TileRef | null;
  /** That the tile plays. */
  roles: T.Role[];
  /** In the world's frame. */
  oneWay: T.Vec2;
}

/** What a renderer needs to choose a colour, in 3D. */
export interface DrawStyle3 {
  body: T.Id;
  part: number;
  isStatic: boolean;
  sensor: boolean;
  /** Whether it was in a pair at the last detect. */
  touching: boolean;
  /** Of a mesh's triangle. */
  tag: number;
  /** In the world's frame. */
  oneWay: T.Vec3;
}

/** How a height field lays out and tags its samples. */
export interface HeightFieldOptions {
  /** From one sample to the next, along x and along z. Default: {1, 1}. */
  cellSize?: T.Vec2;
  /** None, or a number of your own for each cell, row by row, which hits report. There is one column and one row
   * fewer of cells than of samples. */
  tags?: T.Integers;
}

/** How an image becomes a height field. Its pixels are the samples, and its top row lies at z = 0. */
export interface HeightImageOptions {
  /** From one sample to the next, along x and along z. Default: {1, 1}. */
  cellSize?: T.Vec2;
  /** The height of black. */
  low?: number;
  /** The height of white. Default: 1. */
  high?: number;
}

/** Where in its file a triangle came from. Each is empty if the file does not say. */
export interface MeshTag {
  /** An OBJ object, a glTF node or an STL solid. */
  object: string;
  /** An OBJ group or a glTF mesh. */
  group: string;
  material: string;
  /** The three between slashes, without empty ones and repeats. */
  name: string;
}

/** One of a scene's groups. */
export interface SceneGroup {
  name: string;
  z: number;
  /** What its bodies hold as their group. */
  id: number;
  enabled: boolean;
}

/** How far and how wide an eye sees. */
export interface VisibilityOptions {
  /** Where nothing is in the way, the polygon ends on this circle. Default: 1.0e18. */
  radius?: number;
  /** The middle of the cone. Default: {1, 0}. */
  direction?: T.Vec2;
  /** Its whole angle, in radians. Default: 6.2831855. */
  cone?: number;
  /** How far a chord may stray from its arc, as a share of its distance. Default: 0.001. */
  arcError?: number;
}
