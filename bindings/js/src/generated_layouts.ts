// Generated from include/carom/c by ./dev generate. Do not edit.
import * as C from "./codecs.js";
import * as F from "./forms.js";
import type * as T from "./types.js";
import { Shape, Shape3 } from "./shape.js";

export const ROLE = { solid: 1, opaque: 2, trigger: 4 };
export const ISA = { best: 0, scalar: 1, sse4: 2, avx2: 3, avx512: 4, neon: 5, wasm: 6 };
export const USES = { oneWay: 256, pixelPerfect: 512 };

export interface List {
  items: number;
  count: number;
  stride: number;
}

export const list = C.struct<List>(12, {
  items: [0, C.u32],
  count: [4, C.u32],
  stride: [8, C.u32],
});

export const vec2 = C.struct<T.Vec2>(8, {
  x: [0, C.f32],
  y: [4, C.f32],
}, (view, at) => ({
  x: C.f32.read(view, at + 0),
  y: C.f32.read(view, at + 4),
}));

export interface Pose {
  position: T.Vec2;
  angle: T.Rotation;
}

export const pose = C.struct<Pose>(16, {
  position: [0, vec2],
  angle: [8, F.angle],
});

export const bounds = C.struct<T.Bounds>(16, {
  min: [0, vec2],
  max: [8, vec2],
}, (view, at) => ({
  min: vec2.read(view, at + 0),
  max: vec2.read(view, at + 8),
}));

export interface Segment {
  from: T.Vec2;
  to: T.Vec2;
}

export const segment = C.struct<Segment>(16, {
  from: [0, vec2],
  to: [8, vec2],
});

export const cell3 = C.struct<T.Vec3>(12, {
  x: [0, C.i32],
  y: [4, C.i32],
  z: [8, C.i32],
}, (view, at) => ({
  x: C.i32.read(view, at + 0),
  y: C.i32.read(view, at + 4),
  z: C.i32.read(view, at + 8),
}));

export const subShape = C.struct<T.SubShape>(24, {
  part: [0, C.u32],
  innerPart: [4, C.u32],
  cell: [8, cell3],
  piece: [20, C.u32],
}, (view, at) => ({
  part: C.u32.read(view, at + 0),
  innerPart: C.u32.read(view, at + 4),
  cell: cell3.read(view, at + 8),
  piece: C.u32.read(view, at + 20),
}));

export const placed = F.withDefaults(C.struct<Required<T.Part>, T.Part>(20, {
  shape: [0, F.shape],
  position: [4, vec2],
  angle: [12, F.angle],
}), { position: { x: 0, y: 0 }, angle: { cos: 1, sin: 0 } }, (): C.AnyCodec[] => [body, tileObject]);

export interface Outline {
  points: T.Floats;
}

export const outline = C.struct<Outline>(8, {
  points: [0, F.floats(2)],
});

export interface ShapeInfo {
  kind: number;
  radius: number;
  size: T.Vec2;
  from: T.Vec2;
  to: T.Vec2;
  points: number;
  pointCount: number;
  convex: boolean;
  width: number;
  height: number;
  solidCount: number;
  layerCount: number;
  tileCount: number;
}

export const shapeInfo = C.struct<ShapeInfo>(64, {
  kind: [0, C.i32],
  radius: [4, C.f32],
  size: [8, vec2],
  from: [16, vec2],
  to: [24, vec2],
  points: [32, C.u32],
  pointCount: [36, C.u32],
  convex: [40, C.bool],
  width: [44, C.i32],
  height: [48, C.i32],
  solidCount: [52, C.u32],
  layerCount: [56, C.u32],
  tileCount: [60, C.u32],
});

export const rect = C.struct<T.Rect>(16, {
  x: [0, C.i32],
  y: [4, C.i32],
  width: [8, C.i32],
  height: [12, C.i32],
}, (view, at) => ({
  x: C.i32.read(view, at + 0),
  y: C.i32.read(view, at + 4),
  width: C.i32.read(view, at + 8),
  height: C.i32.read(view, at + 12),
}));

export const maskOptions = C.settings("mask_options", C.struct<Required<T.MaskOptions>, T.MaskOptions>(20, {
  threshold: [4, C.i32],
  colorKey: [9, F.optional(C.tuple(C.u8, 3), -1)],
  isa: [12, F.choice(ISA)],
}));

export const cell = C.struct<T.Vec2>(8, {
  x: [0, C.i32],
  y: [4, C.i32],
}, (view, at) => ({
  x: C.i32.read(view, at + 0),
  y: C.i32.read(view, at + 4),
}));

export const tileRef = F.ifSet(C.struct<T.TileRef>(12, {
  cell: [0, cell],
  layer: [8, C.u16],
  tile: [10, C.u16],
}, (view, at) => ({
  cell: cell.read(view, at + 0),
  layer: C.u16.read(view, at + 8),
  tile: C.u16.read(view, at + 10),
})), 10, C.u16);

export const tile = C.settings("tile", C.struct<Required<T.Tile>, T.Tile>(48, {
  roles: [4, F.choices(ROLE)],
  userData: [8, C.u53],
  shape: [16, F.orNull(F.shape)],
  position: [20, vec2],
  angle: [28, F.angle],
  oneWay: [36, vec2],
}));

export const tileObject = F.withDefaults(C.struct<Required<T.MapObject>, T.MapObject>(24, {
  shape: [0, F.shape],
  position: [4, vec2],
  angle: [12, F.angle],
  tile: [20, C.u16],
}), { position: { x: 0, y: 0 }, angle: { cos: 1, sin: 0 }, tile: 1 }, (): C.AnyCodec[] => []);

export const tileLayer = C.settings("tile_layer", C.struct<Required<T.TileLayer>, T.TileLayer>(56, {
  roles: [4, F.choices(ROLE)],
  columnStep: [8, vec2],
  rowStep: [16, vec2],
  origin: [24, vec2],
  oddColumnShift: [32, vec2],
  oddRowShift: [40, vec2],
  objects: [48, C.counted(tileObject)],
}));

export const touch = F.ifSet(C.struct<T.Touch>(96, {
  normal: [0, vec2],
  depth: [8, C.f32],
  point: [12, vec2],
  partA: [20, C.u32],
  partB: [24, C.u32],
  tile: [28, tileRef],
  wedged: [44, C.bool],
  subShapeA: [48, subShape],
  subShapeB: [72, subShape],
}, (view, at) => ({
  normal: vec2.read(view, at + 0),
  depth: C.f32.read(view, at + 8),
  point: vec2.read(view, at + 12),
  partA: C.u32.read(view, at + 20),
  partB: C.u32.read(view, at + 24),
  tile: tileRef.read(view, at + 28),
  wedged: C.bool.read(view, at + 44),
  subShapeA: subShape.read(view, at + 48),
  subShapeB: subShape.read(view, at + 72),
})), 40, C.u32);

export const partTouch = C.struct<T.PartTouch>(100, {
  partA: [0, C.u32],
  partB: [4, C.u32],
  normal: [8, vec2],
  depth: [16, C.f32],
  points: [20, F.sliced(C.tuple(vec2, 2), 16)],
  tile: [40, tileRef],
  subShapeA: [52, subShape],
  subShapeB: [76, subShape],
});

export const hit = F.ifSet(C.struct<T.Hit>(104, {
  body: [0, C.id],
  fraction: [8, C.f32],
  point: [12, vec2],
  normal: [20, vec2],
  part: [28, C.u32],
  movingPart: [32, C.u32],
  tile: [36, tileRef],
  startedInside: [48, C.bool],
  subShape: [56, subShape],
  movingSubShape: [80, subShape],
}, (view, at) => ({
  body: C.id.read(view, at + 0),
  fraction: C.f32.read(view, at + 8),
  point: vec2.read(view, at + 12),
  normal: vec2.read(view, at + 20),
  part: C.u32.read(view, at + 28),
  movingPart: C.u32.read(view, at + 32),
  tile: tileRef.read(view, at + 36),
  startedInside: C.bool.read(view, at + 48),
  subShape: subShape.read(view, at + 56),
  movingSubShape: subShape.read(view, at + 80),
})), 52, C.u32);

export const separation = C.struct<T.Separation>(88, {
  distance: [0, C.f32],
  pointA: [4, vec2],
  pointB: [12, vec2],
  partA: [20, C.u32],
  partB: [24, C.u32],
  tile: [28, tileRef],
  subShapeA: [40, subShape],
  subShapeB: [64, subShape],
}, (view, at) => ({
  distance: C.f32.read(view, at + 0),
  pointA: vec2.read(view, at + 4),
  pointB: vec2.read(view, at + 12),
  partA: C.u32.read(view, at + 20),
  partB: C.u32.read(view, at + 24),
  tile: tileRef.read(view, at + 28),
  subShapeA: subShape.read(view, at + 40),
  subShapeB: subShape.read(view, at + 64),
}));

export interface Batch {
  count?: number;
  x?: number;
  y?: number;
  radius?: number;
  width?: number;
  height?: number;
}

export const batch = C.settings("batch", C.struct<Required<Batch>, Batch>(28, {
  count: [4, C.u32],
  x: [8, C.u32],
  y: [12, C.u32],
  radius: [16, C.u32],
  width: [20, C.u32],
  height: [24, C.u32],
}));

export const batchOptions = C.settings("batch_options", C.struct<Required<T.BatchOptions>, T.BatchOptions>(16, {
  isa: [4, F.choice(ISA)],
  maxPairs: [12, C.u32],
}));

export interface IndexPair {
  a: number;
  b: number;
}

export const indexPair = C.struct<IndexPair>(8, {
  a: [0, C.u32],
  b: [4, C.u32],
});

export const vec3 = C.struct<T.Vec3>(12, {
  x: [0, C.f32],
  y: [4, C.f32],
  z: [8, C.f32],
}, (view, at) => ({
  x: C.f32.read(view, at + 0),
  y: C.f32.read(view, at + 4),
  z: C.f32.read(view, at + 8),
}));

export const quat = C.struct<T.Quat>(16, {
  x: [0, C.f32],
  y: [4, C.f32],
  z: [8, C.f32],
  w: [12, C.f32],
}, (view, at) => ({
  x: C.f32.read(view, at + 0),
  y: C.f32.read(view, at + 4),
  z: C.f32.read(view, at + 8),
  w: C.f32.read(view, at + 12),
}));

export interface Pose3 {
  position: T.Vec3;
  rotation: T.Quat;
}

export const pose3 = C.struct<Pose3>(28, {
  position: [0, vec3],
  rotation: [12, quat],
});

export interface Matrix3 {
  xAxis: T.Vec3;
  yAxis: T.Vec3;
  zAxis: T.Vec3;
}

export const matrix3 = C.struct<Matrix3>(36, {
  xAxis: [0, vec3],
  yAxis: [12, vec3],
  zAxis: [24, vec3],
});

export interface Transform3 {
  matrix: Matrix3;
  position: T.Vec3;
}

export const transform3 = C.struct<Transform3>(48, {
  matrix: [0, matrix3],
  position: [36, vec3],
});

export const bounds3 = C.struct<T.Bounds<T.Vec3>>(24, {
  min: [0, vec3],
  max: [12, vec3],
}, (view, at) => ({
  min: vec3.read(view, at + 0),
  max: vec3.read(view, at + 12),
}));

export interface Segment3 {
  from: T.Vec3;
  to: T.Vec3;
}

export const segment3 = C.struct<Segment3>(24, {
  from: [0, vec3],
  to: [12, vec3],
});

export const placed3 = F.withDefaults(C.struct<Required<T.Part3>, T.Part3>(32, {
  shape: [0, F.shape3],
  position: [4, vec3],
  rotation: [16, quat],
}), { position: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } }, (): C.AnyCodec[] => [body3]);

export interface Shape3Info {
  kind: number;
  radius: number;
  size: T.Vec3;
  from: T.Vec3;
  to: T.Vec3;
  matrix: Matrix3;
  vertices: number;
  vertexCount: number;
  triangleCount: number;
  faceCount: number;
  columns: number;
  rows: number;
  cellSize: T.Vec3;
  firstCell: T.Vec3;
  lastCell: T.Vec3;
  solidCount: number;
  filled: boolean | null;
  oneSided: boolean;
  skippedTags: number;
  skippedTagCount: number;
}

export const shape3Info = C.struct<Shape3Info>(168, {
  kind: [0, C.i32],
  radius: [4, C.f32],
  size: [8, vec3],
  from: [20, vec3],
  to: [32, vec3],
  matrix: [44, matrix3],
  vertices: [80, C.u32],
  vertexCount: [84, C.u32],
  triangleCount: [88, C.u32],
  faceCount: [92, C.u32],
  columns: [96, C.u32],
  rows: [100, C.u32],
  cellSize: [104, vec3],
  firstCell: [116, cell3],
  lastCell: [128, cell3],
  solidCount: [144, C.u53],
  filled: [153, F.optional(C.bool, -1)],
  oneSided: [154, C.bool],
  skippedTags: [156, C.u32],
  skippedTagCount: [160, C.u32],
});

export const hullOptions = C.settings("hull_options", C.struct<Required<T.HullOptions>, T.HullOptions>(12, {
  maxVertices: [4, C.u32],
}));

export const meshOptions = C.settings("mesh_options", C.struct<Required<T.ModelOptions>, T.ModelOptions>(36, {
  nodes: [16, C.counted(C.text)],
  skipNodes: [24, C.counted(C.text)],
  mapVertices: [32, C.bool],
  marks: [33, C.bool],
}));

export const triangle = C.struct<T.Triangle>(16, {
  corners: [0, C.tuple(C.u32, 3)],
  tag: [12, C.u32],
}, (view, at) => ({
  corners: [C.u32.read(view, at + 0 + 0 * C.u32.size), C.u32.read(view, at + 0 + 1 * C.u32.size),
      C.u32.read(view, at + 0 + 2 * C.u32.size)],
  tag: C.u32.read(view, at + 12),
}));

export const touch3 = F.ifSet(C.struct<T.Touch3>(92, {
  normal: [0, vec3],
  depth: [12, C.f32],
  point: [16, vec3],
  triangle: [28, C.u32],
  tag: [32, C.u32],
  wedged: [40, C.bool],
  subShapeA: [44, subShape],
  subShapeB: [68, subShape],
}, (view, at) => ({
  normal: vec3.read(view, at + 0),
  depth: C.f32.read(view, at + 12),
  point: vec3.read(view, at + 16),
  triangle: C.u32.read(view, at + 28),
  tag: C.u32.read(view, at + 32),
  wedged: C.bool.read(view, at + 40),
  subShapeA: subShape.read(view, at + 44),
  subShapeB: subShape.read(view, at + 68),
})), 36, C.u32);

export const partTouch3 = C.struct<T.PartTouch3>(136, {
  normal: [0, vec3],
  depth: [12, C.f32],
  points: [16, F.sliced(C.tuple(vec3, 4), 64)],
  depths: [64, F.sliced(C.tuple(C.f32, 4), 16)],
  tag: [84, C.u32],
  subShapeA: [88, subShape],
  subShapeB: [112, subShape],
});

export const hit3 = F.ifSet(C.struct<T.Hit3>(112, {
  body: [0, C.id],
  fraction: [8, C.f32],
  point: [12, vec3],
  normal: [24, vec3],
  triangle: [36, C.u32],
  tag: [40, C.u32],
  barycentrics: [44, C.tuple(C.f32, 3)],
  backFace: [56, C.bool],
  startedInside: [57, C.bool],
  subShape: [64, subShape],
  movingSubShape: [88, subShape],
}, (view, at) => ({
  body: C.id.read(view, at + 0),
  fraction: C.f32.read(view, at + 8),
  point: vec3.read(view, at + 12),
  normal: vec3.read(view, at + 24),
  triangle: C.u32.read(view, at + 36),
  tag: C.u32.read(view, at + 40),
  barycentrics: [C.f32.read(view, at + 44 + 0 * C.f32.size), C.f32.read(view, at + 44 + 1 * C.f32.size),
      C.f32.read(view, at + 44 + 2 * C.f32.size)],
  backFace: C.bool.read(view, at + 56),
  startedInside: C.bool.read(view, at + 57),
  subShape: subShape.read(view, at + 64),
  movingSubShape: subShape.read(view, at + 88),
})), 60, C.u32);

export const separation3 = C.struct<T.Separation3>(76, {
  distance: [0, C.f32],
  pointA: [4, vec3],
  pointB: [16, vec3],
  subShapeA: [28, subShape],
  subShapeB: [52, subShape],
}, (view, at) => ({
  distance: C.f32.read(view, at + 0),
  pointA: vec3.read(view, at + 4),
  pointB: vec3.read(view, at + 16),
  subShapeA: subShape.read(view, at + 28),
  subShapeB: subShape.read(view, at + 52),
}));

export const worldOptions = C.settings("world_options", C.struct<Required<T.WorldOptions>, T.WorldOptions>(24, {
  isa: [8, F.choice(ISA)],
  maxPairs: [12, C.u32],
}));

export const origin = C.struct<T.Origin>(24, {
  x: [0, C.f64],
  y: [8, C.f64],
  z: [16, C.f64],
}, (view, at) => ({
  x: C.f64.read(view, at + 0),
  y: C.f64.read(view, at + 8),
  z: C.f64.read(view, at + 16),
}));

export interface WorldInfo {
  dimensions: number;
  isa: T.Isa;
  activeRegion: T.Bounds | null;
  bodyCount: number;
  activeRegion3: T.Bounds<T.Vec3> | null;
  origin: T.Origin;
}

export const worldInfo = C.struct<WorldInfo>(88, {
  dimensions: [0, C.i32],
  isa: [8, F.choice(ISA)],
  activeRegion: [16, F.optional(bounds, -4)],
  bodyCount: [32, C.u32],
  activeRegion3: [40, F.optional(bounds3, -4)],
  origin: [64, origin],
});

export const filter = C.struct<T.Filter>(8, {
  category: [0, C.bits],
  collidesWith: [4, C.bits],
}, (view, at) => ({
  category: C.bits.read(view, at + 0),
  collidesWith: C.bits.read(view, at + 4),
}));

export interface Pair {
  a: T.Id;
  b: T.Id;
}

export const pair = C.struct<Pair>(16, {
  a: [0, C.id],
  b: [8, C.id],
});

export interface GroupInfo {
  z: number;
  enabled: boolean;
}

export const groupInfo = C.struct<GroupInfo>(8, {
  z: [0, C.i32],
  enabled: [4, C.bool],
});

export const detectOptions = C.settings("detect_options", C.struct<Required<T.DetectOptions>, T.DetectOptions>(12, {
  contacts: [4, C.bool],
  events: [5, C.bool],
  sortPairs: [6, C.bool],
  profile: [7, C.bool],
  sensorContacts: [8, C.bool],
}));

export const contact = C.struct<T.Contact>(72, {
  a: [0, C.id],
  b: [8, C.id],
  normal: [16, vec2],
  depth: [24, C.f32],
  point: [28, vec2],
  partA: [36, C.u32],
  partB: [40, C.u32],
  sensor: [44, C.bool],
  wedged: [45, C.bool],
  tile: [48, tileRef],
  fraction: [60, C.f32],
  pieceA: [64, C.u32],
  pieceB: [68, C.u32],
}, (view, at) => ({
  a: C.id.read(view, at + 0),
  b: C.id.read(view, at + 8),
  normal: vec2.read(view, at + 16),
  depth: C.f32.read(view, at + 24),
  point: vec2.read(view, at + 28),
  partA: C.u32.read(view, at + 36),
  partB: C.u32.read(view, at + 40),
  sensor: C.bool.read(view, at + 44),
  wedged: C.bool.read(view, at + 45),
  tile: tileRef.read(view, at + 48),
  fraction: C.f32.read(view, at + 60),
  pieceA: C.u32.read(view, at + 64),
  pieceB: C.u32.read(view, at + 68),
}));

export const event = C.struct<T.TouchEvent>(56, {
  a: [0, C.id],
  b: [8, C.id],
  userDataA: [16, C.u53],
  userDataB: [24, C.u53],
  tile: [32, tileRef],
  fraction: [44, C.f32],
  categoryA: [48, C.bits],
  categoryB: [52, C.bits],
}, (view, at) => ({
  a: C.id.read(view, at + 0),
  b: C.id.read(view, at + 8),
  userDataA: C.u53.read(view, at + 16),
  userDataB: C.u53.read(view, at + 24),
  tile: tileRef.read(view, at + 32),
  fraction: C.f32.read(view, at + 44),
  categoryA: C.bits.read(view, at + 48),
  categoryB: C.bits.read(view, at + 52),
}));

export const triggerEvent = C.struct<T.TriggerEvent>(40, {
  body: [0, C.id],
  map: [8, C.id],
  userData: [16, C.u53],
  tile: [24, tileRef],
  wholeLayer: [36, C.bool],
}, (view, at) => ({
  body: C.id.read(view, at + 0),
  map: C.id.read(view, at + 8),
  userData: C.u53.read(view, at + 16),
  tile: tileRef.read(view, at + 24),
  wholeLayer: C.bool.read(view, at + 36),
}));

export interface Results {
  pairs: number;
  pairCount: number;
  contacts: List;
  beginEvents: List;
  endEvents: List;
  enterEvents: List;
  exitEvents: List;
  boundsMs: number;
  shapesMs: number;
  pixelsMs: number;
  contactsMs: number;
  eventsMs: number;
}

export const results = C.struct<Results>(112, {
  pairs: [0, C.u32],
  pairCount: [4, C.u32],
  contacts: [8, list],
  beginEvents: [20, list],
  endEvents: [32, list],
  enterEvents: [44, list],
  exitEvents: [56, list],
  boundsMs: [72, C.f64],
  shapesMs: [80, C.f64],
  pixelsMs: [88, C.f64],
  contactsMs: [96, C.f64],
  eventsMs: [104, C.f64],
});

export const body = C.settings("body", C.struct<Required<T.Body>, T.Body>(64, {
  group: [4, C.u16],
  userData: [8, C.u53],
  shape: [16, F.shape],
  position: [20, vec2],
  angle: [28, F.angle],
  filter: [36, filter],
  oneWay: [44, vec2],
  isStatic: [52, C.bool],
  sensor: [53, C.bool],
  enabled: [54, C.bool],
  bullet: [55, C.bool],
  stopAtSolid: [60, C.bool],
}));

export const queryFilter = C.settings("query_filter", C.struct<Required<T.QueryFilter>, T.QueryFilter>(56, {
  category: [4, C.bits],
  collidesWith: [8, C.bits],
  role: [12, F.choice(ROLE)],
  ignore: [16, F.ids],
  accept: [24, F.callback("iiij")],
  hitSensors: [32, C.bool],
  skipStartedInside: [33, C.bool],
  skipBackFaces: [34, C.bool],
  tolerance: [36, F.optional(C.f32, -1)],
  skipTags: [40, F.integers(Uint32Array)],
  onlyTags: [48, F.integers(Uint32Array)],
}));

export const overlap = F.ifSet(C.struct<T.Overlap>(52, {
  body: [0, C.id],
  part: [8, C.u32],
  tile: [12, tileRef],
  subShape: [28, subShape],
}, (view, at) => ({
  body: C.id.read(view, at + 0),
  part: C.u32.read(view, at + 8),
  tile: tileRef.read(view, at + 12),
  subShape: subShape.read(view, at + 28),
})), 24, C.u32);

export const neighbour = C.struct<T.Neighbour>(60, {
  body: [0, C.id],
  distance: [8, C.f32],
  point: [12, vec2],
  part: [20, C.u32],
  tile: [24, tileRef],
  subShape: [36, subShape],
}, (view, at) => ({
  body: C.id.read(view, at + 0),
  distance: C.f32.read(view, at + 8),
  point: vec2.read(view, at + 12),
  part: C.u32.read(view, at + 20),
  tile: tileRef.read(view, at + 24),
  subShape: subShape.read(view, at + 36),
}));

export const body3 = C.settings("body3", C.struct<Required<T.Body3>, T.Body3>(80, {
  group: [4, C.u16],
  userData: [8, C.u53],
  shape: [16, F.shape3],
  position: [20, vec3],
  rotation: [32, quat],
  filter: [48, filter],
  isStatic: [56, C.bool],
  sensor: [57, C.bool],
  enabled: [58, C.bool],
  oneWay: [64, vec3],
  bullet: [76, C.bool],
  stopAtSolid: [77, C.bool],
}));

export const contact3 = C.struct<T.Contact3>(108, {
  a: [0, C.id],
  b: [8, C.id],
  normal: [16, vec3],
  depth: [28, C.f32],
  point: [32, vec3],
  triangle: [44, C.u32],
  tag: [48, C.u32],
  sensor: [52, C.bool],
  wedged: [53, C.bool],
  fraction: [56, C.f32],
  subShapeA: [60, subShape],
  subShapeB: [84, subShape],
}, (view, at) => ({
  a: C.id.read(view, at + 0),
  b: C.id.read(view, at + 8),
  normal: vec3.read(view, at + 16),
  depth: C.f32.read(view, at + 28),
  point: vec3.read(view, at + 32),
  triangle: C.u32.read(view, at + 44),
  tag: C.u32.read(view, at + 48),
  sensor: C.bool.read(view, at + 52),
  wedged: C.bool.read(view, at + 53),
  fraction: C.f32.read(view, at + 56),
  subShapeA: subShape.read(view, at + 60),
  subShapeB: subShape.read(view, at + 84),
}));

export const neighbour3 = C.struct<T.Neighbour3>(52, {
  body: [0, C.id],
  distance: [8, C.f32],
  point: [12, vec3],
  tag: [24, C.u32],
  subShape: [28, subShape],
}, (view, at) => ({
  body: C.id.read(view, at + 0),
  distance: C.f32.read(view, at + 8),
  point: vec3.read(view, at + 12),
  tag: C.u32.read(view, at + 24),
  subShape: subShape.read(view, at + 28),
}));

export const overlap3 = C.struct<T.Overlap3>(40, {
  body: [0, C.id],
  triangle: [8, C.u32],
  tag: [12, C.u32],
  subShape: [16, subShape],
}, (view, at) => ({
  body: C.id.read(view, at + 0),
  triangle: C.u32.read(view, at + 8),
  tag: C.u32.read(view, at + 12),
  subShape: subShape.read(view, at + 16),
}));

export const sighting = C.struct<T.Sighting>(28, {
  body: [0, C.id],
  position: [8, vec2],
  angle: [16, F.angle],
  stays: [24, C.bool],
}, (view, at) => ({
  body: C.id.read(view, at + 0),
  position: vec2.read(view, at + 8),
  angle: F.angle.read(view, at + 16),
  stays: C.bool.read(view, at + 24),
}));

export interface Nearby {
  sightings: T.Sighting[];
}

export const nearby = C.struct<Nearby>(112, {
  sightings: [0, C.tuple(sighting, 4)],
});

export const shove = C.struct<T.Shove>(16, {
  body: [0, C.id],
  position: [8, vec2],
}, (view, at) => ({
  body: C.id.read(view, at + 0),
  position: vec2.read(view, at + 8),
}));

export const footing = C.struct<T.Footing>(28, {
  body: [0, C.id],
  position: [8, vec2],
  angle: [16, F.angle],
  airborne: [24, C.bool],
  originStamp: [26, C.u16],
}, (view, at) => ({
  body: C.id.read(view, at + 0),
  position: vec2.read(view, at + 8),
  angle: F.angle.read(view, at + 16),
  airborne: C.bool.read(view, at + 24),
  originStamp: C.u16.read(view, at + 26),
}));

export interface MoveOptions {
  up?: T.Vec2;
  maxSlope?: number;
  dropThrough?: boolean;
  stepHeight?: number | null;
  snapDistance?: number | null;
  footing?: T.Footing;
  filter?: number;
  floor?: number;
  hits?: number;
  hitSize?: number;
  hitCapacity?: number;
  entered?: number;
  enteredSize?: number;
  enteredCapacity?: number;
  nearby?: Nearby;
  cornerCorrection?: number;
  pushedBySolids?: boolean;
  pushable?: number;
  wall?: number;
  ceiling?: number;
  pushed?: number;
  pushedCapacity?: number;
  crushers?: number;
  crusherCapacity?: number;
}

export const moveOptions = C.settings("move_options", C.struct<Required<MoveOptions>, MoveOptions>(236, {
  up: [4, vec2],
  maxSlope: [12, C.f32],
  dropThrough: [18, C.bool],
  stepHeight: [20, F.optional(C.f32, -4)],
  snapDistance: [24, F.optional(C.f32, -7)],
  footing: [28, footing],
  filter: [56, C.u32],
  floor: [60, C.u32],
  hits: [64, C.u32],
  hitSize: [68, C.u32],
  hitCapacity: [72, C.u32],
  entered: [76, C.u32],
  enteredSize: [80, C.u32],
  enteredCapacity: [84, C.u32],
  nearby: [88, nearby],
  cornerCorrection: [200, C.f32],
  pushedBySolids: [204, C.bool],
  pushable: [208, C.bits],
  wall: [212, C.u32],
  ceiling: [216, C.u32],
  pushed: [220, C.u32],
  pushedCapacity: [224, C.u32],
  crushers: [228, C.u32],
  crusherCapacity: [232, C.u32],
}));

export interface Move {
  position: T.Vec2;
  onFloor: boolean;
  onWall: boolean;
  onCeiling: boolean;
  crushed: boolean;
  footing: T.Footing;
  hitCount: number;
  enteredCount: number;
  nearby: Nearby;
  velocity: T.Vec2;
  floorVelocity: T.Vec2;
  floorTurn: T.Rotation;
  pushedCount: number;
  crusherCount: number;
}

export const move = C.struct<Move>(192, {
  position: [0, vec2],
  onFloor: [8, C.bool],
  onWall: [9, C.bool],
  onCeiling: [10, C.bool],
  crushed: [11, C.bool],
  footing: [12, footing],
  hitCount: [40, C.u32],
  enteredCount: [44, C.u32],
  nearby: [48, nearby],
  velocity: [160, vec2],
  floorVelocity: [168, vec2],
  floorTurn: [176, F.angle],
  pushedCount: [184, C.u32],
  crusherCount: [188, C.u32],
});

export const sighting3 = C.struct<T.Sighting3>(40, {
  body: [0, C.id],
  position: [8, vec3],
  rotation: [20, quat],
  stays: [36, C.bool],
}, (view, at) => ({
  body: C.id.read(view, at + 0),
  position: vec3.read(view, at + 8),
  rotation: quat.read(view, at + 20),
  stays: C.bool.read(view, at + 36),
}));

export const footing3 = C.struct<T.Footing3>(200, {
  body: [0, C.id],
  position: [8, vec3],
  rotation: [20, quat],
  airborne: [36, C.bool],
  originStamp: [38, C.u16],
  nearby: [40, C.tuple(sighting3, 4)],
}, (view, at) => ({
  body: C.id.read(view, at + 0),
  position: vec3.read(view, at + 8),
  rotation: quat.read(view, at + 20),
  airborne: C.bool.read(view, at + 36),
  originStamp: C.u16.read(view, at + 38),
  nearby: [sighting3.read(view, at + 40 + 0 * sighting3.size), sighting3.read(view, at + 40 + 1 * sighting3.size),
      sighting3.read(view, at + 40 + 2 * sighting3.size), sighting3.read(view, at + 40 + 3 * sighting3.size)],
}));

export const shove3 = C.struct<T.Shove3>(20, {
  body: [0, C.id],
  position: [8, vec3],
}, (view, at) => ({
  body: C.id.read(view, at + 0),
  position: vec3.read(view, at + 8),
}));

export interface Move3Options {
  up?: T.Vec3;
  maxSlope?: number;
  stepHeight?: number | null;
  snapDistance?: number | null;
  cornerCorrection?: number;
  dropThrough?: boolean;
  pushedBySolids?: boolean;
  pushable?: number;
  footing?: T.Footing3;
  filter?: number;
  floor?: number;
  wall?: number;
  ceiling?: number;
  hits?: number;
  hitSize?: number;
  hitCapacity?: number;
  entered?: number;
  enteredSize?: number;
  enteredCapacity?: number;
  pushed?: number;
  pushedCapacity?: number;
  crushers?: number;
  crusherCapacity?: number;
}

export const move3Options = C.settings("move3_options", C.struct<Required<Move3Options>, Move3Options>(296, {
  up: [4, vec3],
  maxSlope: [16, C.f32],
  stepHeight: [20, F.optional(C.f32, 12)],
  snapDistance: [24, F.optional(C.f32, 9)],
  cornerCorrection: [28, C.f32],
  dropThrough: [34, C.bool],
  pushedBySolids: [35, C.bool],
  pushable: [36, C.bits],
  footing: [40, footing3],
  filter: [240, C.u32],
  floor: [244, C.u32],
  wall: [248, C.u32],
  ceiling: [252, C.u32],
  hits: [256, C.u32],
  hitSize: [260, C.u32],
  hitCapacity: [264, C.u32],
  entered: [268, C.u32],
  enteredSize: [272, C.u32],
  enteredCapacity: [276, C.u32],
  pushed: [280, C.u32],
  pushedCapacity: [284, C.u32],
  crushers: [288, C.u32],
  crusherCapacity: [292, C.u32],
}));

export interface Move3 {
  position: T.Vec3;
  onFloor: boolean;
  onWall: boolean;
  onCeiling: boolean;
  crushed: boolean;
  footing: T.Footing3;
  velocity: T.Vec3;
  floorVelocity: T.Vec3;
  floorTurn: T.Quat;
  hitCount: number;
  enteredCount: number;
  pushedCount: number;
  crusherCount: number;
}

export const move3 = C.struct<Move3>(272, {
  position: [0, vec3],
  onFloor: [12, C.bool],
  onWall: [13, C.bool],
  onCeiling: [14, C.bool],
  crushed: [15, C.bool],
  footing: [16, footing3],
  velocity: [216, vec3],
  floorVelocity: [228, vec3],
  floorTurn: [240, quat],
  hitCount: [256, C.u32],
  enteredCount: [260, C.u32],
  pushedCount: [264, C.u32],
  crusherCount: [268, C.u32],
});

export const island = C.struct<T.Island>(32, {
  cell: [0, cell],
  first: [8, cell],
  last: [16, cell],
  size: [24, C.u53],
}, (view, at) => ({
  cell: cell.read(view, at + 0),
  first: cell.read(view, at + 8),
  last: cell.read(view, at + 16),
  size: C.u53.read(view, at + 24),
}));

export const island3 = C.struct<T.Island3>(48, {
  cell: [0, cell3],
  first: [12, cell3],
  last: [24, cell3],
  size: [40, C.u53],
}, (view, at) => ({
  cell: cell3.read(view, at + 0),
  first: cell3.read(view, at + 12),
  last: cell3.read(view, at + 24),
  size: C.u53.read(view, at + 40),
}));

export const islandOptions = C.settings("island_options", C.struct<Required<T.IslandOptions>, T.IslandOptions>(44, {
  region: [8, F.optional(bounds, -4)],
  anchor: [24, F.optional(bounds, -19)],
  layer: [40, C.u32],
}));

export const island3Options = C.settings("island3_options", C.struct<Required<T.Island3Options>, T.Island3Options>(56, {
  region: [8, F.optional(bounds3, -4)],
  anchor: [32, F.optional(bounds3, -27)],
}));

export const ballsOptions = C.settings("balls_options", C.struct<Required<T.BallSettings>, T.BallSettings>(36, {
  gravity: [4, vec2],
  collisionBudget: [12, C.i32],
  bounds: [20, F.optional(bounds, -4)],
}));

export const ball = C.settings("ball", C.struct<Required<T.Ball>, T.Ball>(48, {
  radius: [4, C.f32],
  userData: [8, C.u53],
  position: [16, vec2],
  velocity: [24, vec2],
  mass: [32, C.f32],
  restitution: [36, C.f32],
  filter: [40, filter],
}));

export const ballHit = C.struct<T.BallHit>(60, {
  ball: [0, C.id],
  other: [8, C.id],
  body: [16, C.id],
  tile: [24, tileRef],
  fraction: [36, C.f32],
  point: [40, vec2],
  normal: [48, vec2],
  speed: [56, C.f32],
}, (view, at) => ({
  ball: C.id.read(view, at + 0),
  other: C.id.read(view, at + 8),
  body: C.id.read(view, at + 16),
  tile: tileRef.read(view, at + 24),
  fraction: C.f32.read(view, at + 36),
  point: vec2.read(view, at + 40),
  normal: vec2.read(view, at + 48),
  speed: C.f32.read(view, at + 56),
}));

export const drawStyle = C.struct<T.DrawStyle>(40, {
  body: [0, C.id],
  part: [8, C.u32],
  isStatic: [12, C.bool],
  sensor: [13, C.bool],
  touching: [14, C.bool],
  tile: [16, tileRef],
  roles: [28, F.choices(ROLE)],
  oneWay: [32, vec2],
});

export interface Drawer {
  context?: number;
  circle?: number;
  capsule?: number;
  polygon?: number;
  polyline?: number;
  mask?: number;
  contact?: number;
}

export const drawer = C.settings("drawer", C.struct<Required<Drawer>, Drawer>(32, {
  context: [4, C.u32],
  circle: [8, C.u32],
  capsule: [12, C.u32],
  polygon: [16, C.u32],
  polyline: [20, C.u32],
  mask: [24, C.u32],
  contact: [28, C.u32],
}));

export const drawStyle3 = C.struct<T.DrawStyle3>(32, {
  body: [0, C.id],
  part: [8, C.u32],
  isStatic: [12, C.bool],
  sensor: [13, C.bool],
  touching: [14, C.bool],
  tag: [16, C.u32],
  oneWay: [20, vec3],
}, (view, at) => ({
  body: C.id.read(view, at + 0),
  part: C.u32.read(view, at + 8),
  isStatic: C.bool.read(view, at + 12),
  sensor: C.bool.read(view, at + 13),
  touching: C.bool.read(view, at + 14),
  tag: C.u32.read(view, at + 16),
  oneWay: vec3.read(view, at + 20),
}));

export interface Drawer3 {
  context?: number;
  shape?: number;
  sphere?: number;
  capsule?: number;
  polygon?: number;
  contact?: number;
}

export const drawer3 = C.settings("drawer3", C.struct<Required<Drawer3>, Drawer3>(28, {
  context: [4, C.u32],
  shape: [8, C.u32],
  sphere: [12, C.u32],
  capsule: [16, C.u32],
  polygon: [20, C.u32],
  contact: [24, C.u32],
}));

export interface FrameBall {
  id: T.Id;
  position: T.Vec2;
  velocity: T.Vec2;
  radius: number;
  userData: number;
}

export const frameBall = C.struct<FrameBall>(40, {
  id: [0, C.id],
  position: [8, vec2],
  velocity: [16, vec2],
  radius: [24, C.f32],
  userData: [32, C.u53],
});

export interface FrameBody {
  id: T.Id;
  userData: number;
  shape: Shape;
  position: T.Vec2;
  angle: T.Rotation;
  z: number;
}

export const frameBody = C.struct<FrameBody>(40, {
  id: [0, C.id],
  userData: [8, C.u53],
  shape: [16, F.shape],
  position: [20, vec2],
  angle: [28, F.angle],
  z: [36, C.i32],
});

export interface Frame {
  number: number;
  bodyCount: number;
  contacts: List;
  balls: List;
}

export const frame = C.struct<Frame>(40, {
  number: [0, C.u53],
  bodyCount: [8, C.u32],
  contacts: [12, list],
  balls: [24, list],
});

export interface Property {
  number: number;
  name: string;
  text: string;
  isNumber: boolean;
  flag: boolean;
}

export const property = C.struct<Property>(24, {
  number: [0, C.f64],
  name: [8, C.text],
  text: [12, C.text],
  isNumber: [16, C.bool],
  flag: [17, C.bool],
});

export interface MapFrame {
  tile: number;
  milliseconds: number;
}

export const mapFrame = C.struct<MapFrame>(8, {
  tile: [0, C.u16],
  milliseconds: [4, C.i32],
});

export interface MapItem {
  isObject: boolean;
  id: number;
  name: string;
  type: string;
  tileset: string;
  properties: number;
  position: T.Vec2;
  bounds: T.Bounds;
  frames: List;
  shape: Shape | null;
  centre: T.Vec2;
  angle: T.Rotation;
}

export const mapItem = F.ifSet(C.struct<MapItem>(80, {
  isObject: [1, C.bool],
  id: [4, C.u32],
  name: [8, C.text],
  type: [12, C.text],
  tileset: [16, C.text],
  properties: [20, C.u32],
  position: [24, vec2],
  bounds: [32, bounds],
  frames: [48, list],
  shape: [60, F.orNull(F.shape)],
  centre: [64, vec2],
  angle: [72, F.angle],
}), 0, C.bool);

export interface MapLayer {
  name: string;
  groups: number;
  properties: number;
  solidMarks: number;
  objectCount: number;
  count: number;
  solidCount: number;
  opaqueCount: number;
  triggerCount: number;
  extraLayers: number;
  extraLayerCount: number;
  isExtra: boolean;
}

export const mapLayer = C.struct<MapLayer>(48, {
  name: [0, C.text],
  groups: [4, C.u32],
  properties: [8, C.u32],
  solidMarks: [12, C.u32],
  objectCount: [16, C.u32],
  count: [20, C.u32],
  solidCount: [24, C.u32],
  opaqueCount: [28, C.u32],
  triggerCount: [32, C.u32],
  extraLayers: [36, C.u32],
  extraLayerCount: [40, C.u32],
  isExtra: [44, C.bool],
});

export interface IdRange {
  first: number;
  last: number;
}

export const idRange = C.struct<IdRange>(8, {
  first: [0, C.u32],
  last: [4, C.u32],
});

export interface MapChoice {
  uses?: number;
  layers?: readonly string[];
  properties?: readonly string[];
  names?: readonly string[];
  tilesets?: readonly string[];
  ids?: readonly IdRange[];
  accept?: CallableFunction;
  marked?: boolean;
  optional?: boolean;
}

export const mapChoice = C.settings("map_choice", C.struct<Required<MapChoice>, MapChoice>(64, {
  uses: [4, C.u32],
  layers: [8, C.counted(C.text)],
  properties: [16, C.counted(C.text)],
  names: [24, C.counted(C.text)],
  tilesets: [32, C.counted(C.text)],
  ids: [40, C.counted(idRange)],
  accept: [48, F.callback("iiii")],
  marked: [56, C.bool],
  optional: [60, C.bool],
}));

export interface MapOptions {
  marked?: number;
  choices?: readonly MapChoice[];
  level?: string;
  project?: string;
  threshold?: number;
  keepArt?: boolean;
}

export const mapOptions = C.settings("map_options", C.struct<Required<MapOptions>, MapOptions>(40, {
  marked: [4, C.u32],
  choices: [8, C.counted(mapChoice)],
  level: [16, C.text],
  project: [20, C.text],
  threshold: [28, C.i32],
  keepArt: [36, C.bool],
}));

export interface MapLevel {
  name: string;
  position: T.Vec2;
  bounds: T.Bounds;
  neighbours: number;
  depth: number;
}

export const mapLevel = C.struct<MapLevel>(36, {
  name: [0, C.text],
  position: [4, vec2],
  bounds: [12, bounds],
  neighbours: [28, C.u32],
  depth: [32, C.i32],
});

export interface MapInfo {
  shape: Shape;
  properties: number;
  levels: number;
  layerCount: number;
  tileCount: number;
  bounds: T.Bounds;
  neighbours: number;
}

export const mapInfo = C.struct<MapInfo>(40, {
  shape: [0, F.shape],
  properties: [4, C.u32],
  levels: [8, C.u32],
  layerCount: [12, C.u32],
  tileCount: [16, C.u32],
  bounds: [20, bounds],
  neighbours: [36, C.u32],
});

export interface ArtTile {
  rgba: number;
  imageWidth: number;
  imageHeight: number;
  area: T.Rect;
  transform: number[];
  opacity: number;
  colorKey: number[] | null;
}

export const artTile = C.struct<ArtTile>(96, {
  rgba: [0, C.u32],
  imageWidth: [4, C.i32],
  imageHeight: [8, C.i32],
  area: [12, rect],
  transform: [32, C.tuple(C.f64, 6)],
  opacity: [80, C.f64],
  colorKey: [89, F.optional(C.tuple(C.u8, 3), -1)],
});

export const heightFieldOptions = C.settings("height_field_options", C.struct<Required<T.HeightFieldOptions>,
    T.HeightFieldOptions>(24, {
  cellSize: [4, vec2],
  tags: [12, F.integers(Uint8Array)],
}));

export const heightImageOptions = C.settings("height_image_options", C.struct<Required<T.HeightImageOptions>,
    T.HeightImageOptions>(24, {
  cellSize: [4, vec2],
  low: [12, C.f32],
  high: [16, C.f32],
}));

export interface ModelInfo {
  mesh: Shape3;
  tagCount: number;
  vertexMapCount: number;
  shape: Shape3;
  partNames: number;
  instances: number;
  instanceCount: number;
  nodeCount: number;
}

export const modelInfo = C.struct<ModelInfo>(32, {
  mesh: [0, F.shape3],
  tagCount: [4, C.u32],
  vertexMapCount: [8, C.u32],
  shape: [12, F.shape3],
  partNames: [16, C.u32],
  instances: [20, C.u32],
  instanceCount: [24, C.u32],
  nodeCount: [28, C.u32],
});

export const meshTag = C.struct<T.MeshTag>(16, {
  object: [0, C.text],
  group: [4, C.text],
  material: [8, C.text],
  name: [12, C.text],
});

export interface ModelNode {
  name: string;
  position: T.Vec3;
  rotation: T.Quat;
}

export const modelNode = C.struct<ModelNode>(32, {
  name: [0, C.text],
  position: [4, vec3],
  rotation: [16, quat],
});

export interface VertexMap {
  node: number;
  mesh: number;
  primitive: number;
  welded: number;
  weldedCount: number;
}

export const vertexMap = C.struct<VertexMap>(20, {
  node: [0, C.u32],
  mesh: [4, C.u32],
  primitive: [8, C.u32],
  welded: [12, C.u32],
  weldedCount: [16, C.u32],
});

export interface SceneInfo {
  dimensions: number;
  activeRegion: T.Bounds | null;
  bodyCount: number;
  groupCount: number;
  names: number;
  ignored: number;
  ignoredCount: number;
  map: number;
  activeRegion3: T.Bounds<T.Vec3> | null;
}

export const sceneInfo = C.struct<SceneInfo>(76, {
  dimensions: [0, C.i32],
  activeRegion: [8, F.optional(bounds, -4)],
  bodyCount: [24, C.u32],
  groupCount: [28, C.u32],
  names: [32, C.u32],
  ignored: [36, C.u32],
  ignoredCount: [40, C.u32],
  map: [44, C.u32],
  activeRegion3: [52, F.optional(bounds3, -4)],
});

export const sceneGroup = C.struct<T.SceneGroup>(12, {
  name: [0, C.text],
  z: [4, C.i32],
  id: [8, C.u16],
  enabled: [10, C.bool],
});

export interface Difference {
  body: T.Id;
  field: string;
}

export const difference = F.ifSet(C.struct<Difference>(16, {
  body: [4, C.id],
  field: [12, C.text],
}), 0, C.bool);

export const visibilityOptions = C.settings("visibility_options", C.struct<Required<T.VisibilityOptions>,
    T.VisibilityOptions>(24, {
  radius: [4, C.f32],
  direction: [8, vec2],
  cone: [16, C.f32],
  arcError: [20, C.f32],
}));
