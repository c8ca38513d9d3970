// The C structs that hold only numbers, member for member. See include/carom/c/.
import { putIds } from "./arrays.js";
import {
  type Codec,
  bits,
  bool,
  f32,
  f64,
  i32,
  id,
  mapped,
  put,
  real,
  settings,
  struct,
  tuple,
  u16,
  u32,
  u53,
} from "./codecs.js";
import { wrongType } from "./errors.js";
import { call, contextFor, heap, trampoline } from "./runtime.js";
import type * as T from "./types.js";

export const vec2 = struct<T.Vec2>({ x: f32, y: f32 });
export const vec3 = struct<T.Vec3>({ x: f32, y: f32, z: f32 });
export const quat = struct<T.Quat>({ x: f32, y: f32, z: f32, w: f32 });
export const cell = struct<T.Vec2>({ x: i32, y: i32 });
export const rect = struct<T.Rect>({ x: i32, y: i32, width: i32, height: i32 });
export const bounds = struct<T.Bounds>({ min: vec2, max: vec2 });
export const bounds3 = struct<T.Bounds<T.Vec3>>({ min: vec3, max: vec3 });
export const filter = struct<T.Filter>({ category: bits, collidesWith: bits });
export const list = struct<{ items: number; count: number; stride: number }>({ items: u32, count: u32, stride: u32 });

const rotation = struct<T.Rotation>({ cos: f32, sin: f32 });
export const angle: Codec<T.Rotation, T.Angle> = {
  ...rotation,
  write(at, value, name) {
    if (typeof value === "object") return rotation.write(at, value, name);
    call("rotations_from_radians", put(f32, real(value, name), name), 1, at);
  },
};

function choice<Name extends string>(numbers: Record<Name, number>, value: Name, name: string): number {
  if (Object.hasOwn(numbers, value)) return numbers[value];
  throw wrongType(name, `one of ${Object.keys(numbers).join(", ")}`, value);
}

const ROLES = { solid: 1, opaque: 2, trigger: 4 };
export const roles = mapped(
  u32,
  (set) => (Object.keys(ROLES) as T.Role[]).filter((role) => set & ROLES[role]),
  (names: readonly T.Role[], name) => {
    if (!Array.isArray(names)) throw wrongType(name, "an array", names);
    return names.reduce((set, role) => set | choice(ROLES, role, name), 0);
  },
);

/** A flag, and then the value that it says is there. */
export function optional<V>(codec: Codec<V>, gap: number): Codec<V | null> {
  return {
    size: 1,
    align: 1,
    read: (view, at) => (bool.read(view, at) ? codec.read(view, at + gap) : null),
    write(at, value, name) {
      bool.write(at, value !== null, name);
      if (value !== null) codec.write(at + gap, value, name);
    },
  };
}

type Members = Parameters<typeof struct>[0];

/** A record with `found` between these two runs of members. */
function ifFound<Out>(before: Members, after: Members = {}): Codec<Out | null, never> {
  const base = struct<Out>({ ...before, _found: u32, ...after }),
    found = struct({ ...before, found: u32 }).fields.at(-1)!.offset;
  return { ...base, read: (view, at) => (u32.read(view, at + found) ? base.read(view, at) : null) };
}

const tile = mapped(
  struct<T.TileRef>({ cell, layer: u16, tile: u16 }),
  (ref) => (ref.tile ? ref : null),
  (ref: T.TileRef) => ref,
);
const parts = { partA: u32, partB: u32 },
  onTriangle = { triangle: u32, tag: u32 };

export const touch = ifFound<T.Touch>({ normal: vec2, depth: f32, point: vec2, ...parts, tile }, { wedged: bool });
export const partTouch = mapped(
  struct<T.PartTouch & { count: number }>({
    ...parts,
    normal: vec2,
    depth: f32,
    points: tuple(vec2, 2),
    count: u32,
    tile,
  }),
  ({ count, points, ...rest }): T.PartTouch => ({ ...rest, points: points.slice(0, count) }),
  (it: never) => it,
);
export const hit = ifFound<T.Hit>({
  body: id,
  fraction: f32,
  point: vec2,
  normal: vec2,
  part: u32,
  movingPart: u32,
  tile,
  startedInside: bool,
});
export const separation = struct<T.Separation>({ distance: f32, pointA: vec2, pointB: vec2, ...parts, tile });
export const contact = struct<T.Contact>({
  a: id,
  b: id,
  normal: vec2,
  depth: f32,
  point: vec2,
  ...parts,
  sensor: bool,
  wedged: bool,
  tile,
  fraction: f32,
});
export const touchEvent = struct<T.TouchEvent>({ a: id, b: id, userDataA: u53, userDataB: u53, tile, fraction: f32 });
export const triggerEvent = struct<T.TriggerEvent>({ body: id, map: id, userData: u53, tile, wholeLayer: bool });
export const overlap = ifFound<T.Overlap>({ body: id, part: u32, tile });
export const neighbour = struct<T.Neighbour>({ body: id, distance: f32, point: vec2, part: u32, tile });
export const ballHit = struct<T.BallHit>({
  ball: id,
  other: id,
  body: id,
  tile,
  fraction: f32,
  point: vec2,
  normal: vec2,
  speed: f32,
});
export const drawStyle = struct<T.DrawStyle>({
  body: id,
  part: u32,
  isStatic: bool,
  sensor: bool,
  touching: bool,
  tile,
  roles,
  oneWay: vec2,
});

export const touch3 = ifFound<T.Touch3>({ normal: vec3, depth: f32, point: vec3, ...onTriangle }, { wedged: bool });
export const hit3 = ifFound<T.Hit3>({
  body: id,
  fraction: f32,
  point: vec3,
  normal: vec3,
  ...onTriangle,
  barycentrics: tuple(f32, 3),
  backFace: bool,
  startedInside: bool,
});
export const contact3 = struct<T.Contact3>({
  a: id,
  b: id,
  normal: vec3,
  depth: f32,
  point: vec3,
  ...onTriangle,
  sensor: bool,
  wedged: bool,
});
export const overlap3 = struct<T.Overlap3>({ body: id, ...onTriangle });

export type List = ReturnType<typeof list.read>;
export const results = struct<{
  pairs: number;
  pairCount: number;
  contacts: List;
  begin: List;
  end: List;
  enter: List;
  exit: List;
  profile: T.Profile;
}>({
  pairs: u32,
  pairCount: u32,
  contacts: list,
  begin: list,
  end: list,
  enter: list,
  exit: list,
  profile: struct({ boundsMs: f64, shapesMs: f64, pixelsMs: f64, contactsMs: f64, eventsMs: f64 }),
});

const isa = mapped(
  i32,
  (it) => it,
  (it: string, name) => choice({ best: 0, scalar: 1, wasm: 6 }, it, name),
);
export const worldOptions = settings<T.WorldOptions>("world_options", {
  _threads: i32,
  isa,
  maxPairs: u32,
  _allocator: u32,
  _jobs: u32,
});
export const worldInfo = struct<{ activeRegion: T.Bounds | null; size: number }>({
  _dimensions: i32,
  _threads: i32,
  _isa: i32,
  activeRegion: optional(bounds, 4),
  _region: bounds,
  size: u32,
});
export const detectOptions = settings<T.DetectOptions>("detect_options", {
  contacts: bool,
  events: bool,
  sortPairs: bool,
  profile: bool,
  sensorContacts: bool,
});

/** A C function and then its context, which stands for a JavaScript function. */
export function callback(enter: () => number): Codec<undefined, unknown> {
  return {
    size: 8,
    align: 4,
    read: () => undefined,
    write(at, value, name) {
      if (typeof value !== "function") throw wrongType(name, "a function", value);
      u32.write(at, enter(), name);
      u32.write(at + 4, contextFor(value), name);
    },
  };
}

const ignored: Codec<undefined, T.Ids> = {
  size: 8,
  align: 4,
  read: () => undefined,
  write: (at, ids, name) => tuple(u32, 2).write(at, putIds(ids, name), name),
};
const queryFilter = settings<T.QueryFilter>("query_filter", {
  category: bits,
  collidesWith: bits,
  role: mapped(
    u32,
    (it) => it,
    (it: T.Role, name) => choice(ROLES, it, name),
  ),
  ignore: ignored,
  accept: callback(
    trampoline("iiij", (accept: NonNullable<T.QueryFilter["accept"]>, body: number, data: bigint) =>
      accept(id.read(heap(), body), Number(data)),
    ),
  ),
  hitSensors: bool,
  skipStartedInside: bool,
  skipBackFaces: bool,
  tolerance: optional(f32, 1),
  _tolerance: f32,
});
export const putFilter = (given: T.QueryFilter | undefined): number =>
  given === undefined ? 0 : put(queryFilter, given, "filter");
