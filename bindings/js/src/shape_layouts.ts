// The C structs that hold shapes.
import {
  type AnyCodec,
  type Codec,
  bool,
  mapped,
  pointer,
  put,
  settings,
  struct,
  tuple,
  u8,
  u16,
  u53,
} from "./codecs.js";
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

/** Refuses a key that would be ignored, such as a misspelt one. `alsoFine` are those of a wider type that will do. */
function checkKeys(given: object, known: readonly string[], name: string, alsoFine: readonly string[] = []): void {
  if (typeof given !== "object" || given === null) throw wrongType(name, "an object", given);
  for (const key of Object.keys(given)) {
    if (known.includes(key) || alsoFine.includes(key)) continue;
    throw new TypeError(`${name} has no key called "${key}"; it takes ${known.join(", ")}`);
  }
}

const keysOf = (codec: AnyCodec): string[] => codec.fields!.map((field) => field.name);

function withDefaults<V extends object>(
  codec: Codec<Required<V>>,
  defaults: Partial<V>,
  alsoFine?: readonly string[],
): Codec<Required<V>, V> {
  const known = keysOf(codec);
  return mapped(
    codec,
    (it) => it,
    (given: V, name) => {
      checkKeys(given, known, name, alsoFine);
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

const flags = { isStatic: bool, sensor: bool, enabled: bool };
export const body = settings<Required<T.Body>, T.Body>("body", {
  group: u16,
  userData: u53,
  ...partMembers,
  filter,
  oneWay: vec2,
  ...flags,
  bullet: bool,
  _padding: tuple(u8, 4),
  stopAtSolid: bool,
});
export const body3 = settings<Required<T.Body3>, T.Body3>("body3", {
  group: u16,
  userData: u53,
  ...part3Members,
  filter,
  ...flags,
});

export const part = withDefaults<T.Part>(wholePart, { position: ORIGIN, angle: UNTURNED }, [...keysOf(body), "tile"]);
export const part3 = withDefaults<T.Part3>(wholePart3, { position: ORIGIN, rotation: UNTURNED3 }, keysOf(body3));
export const mapObject = withDefaults<T.MapObject>(struct({ ...partMembers, tile: u16 }), {
  position: ORIGIN,
  angle: UNTURNED,
  tile: 1,
});

const POSE_KEYS = ["x", "y", "angle"],
  POSE3_KEYS = ["x", "y", "z", "rotation"];

export function place(shape: Shape, pose: T.Pose, name: string): number {
  // A 3D vector in the plane loses nothing.
  checkKeys(pose, POSE_KEYS, `the pose of ${name}`, (pose as T.Pose3)?.z === 0 ? ["z"] : undefined);
  return put(wholePart, { shape, position: pose, angle: pose.angle ?? UNTURNED }, name);
}

export function place3(shape: Shape3, pose: T.Pose3, name: string): number {
  checkKeys(pose, POSE3_KEYS, `the pose of ${name}`);
  return put(wholePart3, { shape, position: pose, rotation: pose.rotation ?? UNTURNED3 }, name);
}
