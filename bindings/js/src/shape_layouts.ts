// The C structs that hold shapes.
import { type Codec, bool, mapped, pointer, put, settings, struct, u16, u53 } from "./codecs.js";
import { wrongType } from "./errors.js";
import { angle, filter, quat, vec2, vec3 } from "./layouts.js";
import { defer, invoke } from "./runtime.js";
import { Shape, Shape3 } from "./shape.js";
import type * as T from "./types.js";

/** Set by the files that define the classes, which import this one. Each copies a lent handle. */
export const openers = {} as { shape: (lent: number) => Shape; shape3: (lent: number) => Shape3 };

/** A run of bodies with one shape makes one handle. */
let last: { shape: unknown; address: number } | undefined;

function lend(kind: typeof Shape | typeof Shape3, value: unknown, name: string): number {
  if (!(value instanceof kind)) throw wrongType(name, kind === Shape ? "a 2D shape" : "a 3D shape", value);
  if (last?.shape === value && Object.isFrozen(value)) return last.address;
  const address = value.make();
  last = { shape: value, address };
  defer(() => {
    last = undefined;
    invoke(kind === Shape ? "shape_destroy" : "shape3_destroy", address);
  });
  return address;
}

export const lendShape = (value: Shape, name: string): number => lend(Shape, value, name);
export const shape = pointer((lent) => openers.shape(lent), lendShape);
export const shape3 = pointer(
  (lent) => openers.shape3(lent),
  (value: Shape3, name) => lend(Shape3, value, name),
);

function withDefaults<V extends object>(codec: Codec<Required<V>>, defaults: Partial<V>): Codec<Required<V>, V> {
  return mapped(
    codec,
    (it) => it,
    (given: V, name) => {
      if (typeof given !== "object" || given === null) throw wrongType(name, "an object", given);
      const set = Object.entries(given).filter(([, value]) => value !== undefined);
      return { ...defaults, ...Object.fromEntries(set) } as Required<V>;
    },
  );
}

const ORIGIN = { x: 0, y: 0, z: 0 },
  UNTURNED = { cos: 1, sin: 0 },
  UNTURNED3 = { ...ORIGIN, w: 1 };
const partMembers = { shape, position: vec2, angle },
  part3Members = { shape: shape3, position: vec3, rotation: quat };
const wholePart = struct<Required<T.Part>>(partMembers),
  wholePart3 = struct<Required<T.Part3>>(part3Members);

export const part = withDefaults<T.Part>(wholePart, { position: ORIGIN, angle: UNTURNED });
export const part3 = withDefaults<T.Part3>(wholePart3, { position: ORIGIN, rotation: UNTURNED3 });
export const mapObject = withDefaults<T.MapObject>(struct({ ...partMembers, tile: u16 }), {
  position: ORIGIN,
  angle: UNTURNED,
  tile: 1,
});

export const place = (shape: Shape, pose: T.Pose, name: string): number =>
  put(wholePart, { shape, position: pose, angle: pose?.angle ?? UNTURNED }, name);
export const place3 = (shape: Shape3, pose: T.Pose3, name: string): number =>
  put(wholePart3, { shape, position: pose, rotation: pose?.rotation ?? UNTURNED3 }, name);

const flags = { isStatic: bool, sensor: bool, enabled: bool };
export const body = settings<Required<T.Body>, T.Body>("body", {
  group: u16,
  userData: u53,
  ...partMembers,
  filter,
  oneWay: vec2,
  ...flags,
  bullet: bool,
});
export const body3 = settings<Required<T.Body3>, T.Body3>("body3", {
  group: u16,
  userData: u53,
  ...part3Members,
  filter,
  ...flags,
});
