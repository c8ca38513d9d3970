// The codecs of what has another form in JavaScript than in C. The generated layouts are made of these.
import { type IntegerArray, type Span, floatsAt, putFloats, putIds, putIntegers } from "./arrays.js";
import {
  type AnyCodec,
  type Codec,
  type Struct,
  bool,
  f32,
  mapped,
  pointer,
  put,
  real,
  struct,
  tuple,
  u32,
} from "./codecs.js";
import { wrongType } from "./errors.js";
import { call, contextFor, defer, invoke, trampoline } from "./runtime.js";
import { Shape, Shape3 } from "./shape.js";
import type * as T from "./types.js";

const rotation = struct<T.Rotation>(8, { cos: [0, f32], sin: [4, f32] });
export const angle: Codec<T.Rotation, T.Angle> = {
  ...rotation,
  write(at, value, name) {
    if (typeof value === "object") return rotation.write(at, value, name);
    call("rotations_from_radians", put(f32, real(value, name), name), 1, at);
  },
};

function numberOf(numbers: Record<string, number>, value: string, name: string): number {
  if (Object.hasOwn(numbers, value)) return numbers[value];
  throw wrongType(name, `one of ${Object.keys(numbers).join(", ")}`, value);
}

/** An enum, by its name. */
export function choice(numbers: Record<string, number>): Codec<string | undefined, string> {
  return mapped(
    u32,
    (number) => Object.keys(numbers).find((key) => numbers[key] === number),
    (value, name) => numberOf(numbers, value, name),
  );
}

/** A set of bits, by their names. */
export function choices(numbers: Record<string, number>): Codec<string[], readonly string[]> {
  return mapped(
    u32,
    (set) => Object.keys(numbers).filter((key) => set & numbers[key]),
    (values, name) => {
      if (!Array.isArray(values)) throw wrongType(name, "an array", values);
      return values.reduce((set, value) => set | numberOf(numbers, value, name), 0);
    },
  );
}

/** A value that is there only if the flag that lies `gap` bytes from it says so. */
export function optional<V>(codec: Codec<V>, gap: number): Codec<V | null> {
  return {
    size: codec.size,
    read: (view, at) => (bool.read(view, at + gap) ? codec.read(view, at) : null),
    write(at, value, name) {
      bool.write(at + gap, value !== null, name);
      if (value !== null) codec.write(at, value, name);
    },
  };
}

/** A struct that reads as null unless its member at `offset` is set. */
export function ifSet<V>(codec: Codec<V>, offset: number, member: AnyCodec): Codec<V | null, V> {
  return { ...codec, read: (view, at) => (member.read(view, at + offset) ? codec.read(view, at) : null) };
}

/** A fixed array, of which only so many count as the number that lies `gap` bytes from it. */
export function sliced<V>(codec: Codec<V[]>, gap: number): Codec<V[]> {
  return { ...codec, read: (view, at) => codec.read(view, at).slice(0, u32.read(view, at + gap)) };
}

/** A pointer that may be null. */
export function orNull<V>(codec: Codec<V>): Codec<V | null> {
  return {
    ...ifSet(codec, 0, u32),
    write: (at, value, name) => (value === null ? u32.write(at, 0, name) : codec.write(at, value, name)),
  };
}

const span = tuple(u32, 2);
/** A pointer to ids, and their count. It is only written. */
export const ids = mapped(
  span,
  () => undefined,
  (given: T.Ids, name): Span => putIds(given, name),
);

/** A pointer to whole numbers, and their count. It is only written. */
export function integers(kind: IntegerArray): Codec<undefined, T.Integers> {
  return mapped(
    span,
    () => undefined,
    (given, name) => putIntegers(kind, given, 1, name),
  );
}

/** A pointer to items of so many floats, and their count. */
export function floats(width: number): Codec<Float32Array, T.Floats> {
  return mapped(
    span,
    ([first, count]) => floatsAt(first, width * count),
    (given, name) => putFloats(given, width, name),
  );
}

/** A C function and then its context, which stands for a JavaScript function of the arguments as they lie in C. */
export function callback(signature: string): Codec<undefined, unknown> {
  const enter = trampoline(signature, (to: CallableFunction, ...words: unknown[]) => to(...words));
  return mapped(
    span,
    () => undefined,
    (value, name) => {
      if (typeof value !== "function") throw wrongType(name, "a function", value);
      return [enter(), contextFor(value)];
    },
  );
}

/** Set by generated_openers.ts, which needs the classes that import this file. Each copies a lent handle. */
export const openers = {} as { shape: (lent: number) => Shape; shape3: (lent: number) => Shape3 };

/** A run of bodies with one shape makes one handle. */
let last: { shape: unknown; address: number } | undefined;

/** A handle, for the rest of the scope. */
export function lend(kind: typeof Shape | typeof Shape3, value: unknown, name: string): number {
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

export const shape = pointer(
  (lent) => openers.shape(lent),
  (value: Shape, name) => lend(Shape, value, name),
);
export const shape3 = pointer(
  (lent) => openers.shape3(lent),
  (value: Shape3, name) => lend(Shape3, value, name),
);

/** Refuses a key that would be ignored, such as a misspelt one. `alsoFine` are those of a wider type that will do. */
export function checkKeys(
  given: object,
  known: readonly string[],
  name: string,
  alsoFine: readonly string[] = [],
): void {
  if (typeof given !== "object" || given === null) throw wrongType(name, "an object", given);
  for (const key of Object.keys(given)) {
    if (known.includes(key) || alsoFine.includes(key)) continue;
    throw new TypeError(`${name} has no key called "${key}"; it takes ${known.join(", ")}`);
  }
}

const keysOf = (codec: AnyCodec): string[] => codec.fields!.map((field) => field.name);

/** A struct whose members may be left out, and for which any of the `wider` ones will do. `whole` checks neither. */
export function withDefaults<V extends object>(
  whole: Struct<Required<V>, V>,
  defaults: Partial<V>,
  wider: () => AnyCodec[],
): Codec<Required<V>, V> & { whole: Codec<unknown, V> } {
  const known = keysOf(whole);
  let alsoFine: string[] | undefined;
  return {
    ...whole,
    whole,
    write(at, given, name) {
      checkKeys(given, known, name, (alsoFine ??= wider().flatMap(keysOf)));
      const set = Object.entries(given).filter(([, value]) => value !== undefined);
      whole.write(at, { ...defaults, ...Object.fromEntries(set) } as V, name);
    },
  };
}
