// How values lie in C's memory, and the checks on those that go in.
import { CaromError, wrongType } from "./errors.js";
import { allocate, call, heap, loaded, textAt } from "./runtime.js";

export type NumberArray = Float32Array | Float64Array | Int32Array | Uint32Array | Uint16Array | Uint8Array;

export interface Codec<Out, In = Out> {
  size: number;
  read(view: DataView, at: number): Out;
  write(at: number, value: In, name: string): void;
  /** Of a single number: the array that holds many. */
  array?: new (length: number) => NumberArray;
  /** Of a struct. */
  fields?: Field[];
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the fields of a struct differ in type
export type AnyCodec = Codec<any, any>;
export interface Field {
  name: string;
  codec: AnyCodec;
  offset: number;
}

export function real(value: unknown, name: string): number {
  if (typeof value !== "number") throw wrongType(name, "a number", value);
  return value;
}

export function whole(value: unknown, name: string, most = 2 ** 32 - 1, least = 0): number {
  if (!Number.isInteger(value)) throw wrongType(name, "a whole number", value);
  const number = value as number;
  if (number >= least && number <= most) return number;
  throw new CaromError("invalid_argument", `${name} is ${number}, and must be from ${least} to ${most}`);
}

export function flag(value: unknown, name: string): number {
  if (typeof value !== "boolean") throw wrongType(name, "true or false", value);
  return +value;
}

export const signed = (value: unknown, name: string): number => whole(value, name, 2 ** 31 - 1, -(2 ** 31));
export const wide = (value: unknown, name: string): bigint => BigInt(whole(value, name, Number.MAX_SAFE_INTEGER));

export const f32: Codec<number> = {
  size: 4,
  array: Float32Array,
  read: (view, at) => view.getFloat32(at, true),
  write: (at, value, name) => heap().setFloat32(at, real(value, name), true),
};
export const f64: Codec<number> = {
  size: 8,
  array: Float64Array,
  read: (view, at) => view.getFloat64(at, true),
  write: (at, value, name) => heap().setFloat64(at, real(value, name), true),
};
export const i32: Codec<number> = {
  size: 4,
  array: Int32Array,
  read: (view, at) => view.getInt32(at, true),
  write: (at, value, name) => heap().setInt32(at, signed(value, name), true),
};
/** Also a pointer or a size_t. */
export const u32: Codec<number> = {
  size: 4,
  array: Uint32Array,
  read: (view, at) => view.getUint32(at, true),
  write: (at, value, name) => heap().setUint32(at, whole(value, name), true),
};
/** A set of bits, for which JavaScript's operators may give a negative number. */
export const bits: Codec<number> = {
  ...u32,
  write: (at, value, name) => heap().setUint32(at, whole(value, name, 2 ** 32 - 1, -(2 ** 31)), true),
};
export const u16: Codec<number> = {
  size: 2,
  array: Uint16Array,
  read: (view, at) => view.getUint16(at, true),
  write: (at, value, name) => heap().setUint16(at, whole(value, name, 0xffff), true),
};
export const u8: Codec<number> = {
  size: 1,
  array: Uint8Array,
  read: (view, at) => view.getUint8(at),
  write: (at, value, name) => heap().setUint8(at, whole(value, name, 0xff)),
};
export const bool: Codec<boolean> = {
  size: 1,
  array: Uint8Array,
  read: (view, at) => view.getUint8(at) !== 0,
  write: (at, value, name) => heap().setUint8(at, flag(value, name)),
};
export const u53: Codec<number> = {
  size: 8,
  array: Float64Array,
  read: (view, at) => u32.read(view, at) + u32.read(view, at + 4) * 2 ** 32,
  write: (at, value, name) => heap().setBigUint64(at, wide(value, name), true),
};

/** An id is one exact double: 22 bits of index, and all of the generation but its lowest bit, which is always set. */
export const ID_INDICES = 2 ** 22;
const idOf = (index: number, generation: number): number =>
  generation ? (generation >>> 1) * ID_INDICES + index + 1 : 0;

export const id: Codec<number> = {
  size: 8,
  array: Float64Array,
  read: (view, at) => idOf(u32.read(view, at), u32.read(view, at + 4)),
  write(at, value, name) {
    const packed = whole(value, name, 2 ** 53) - 1;
    heap().setUint32(at, packed < 0 ? 0 : packed % ID_INDICES, true);
    heap().setUint32(at + 4, packed < 0 ? 0 : 2 * Math.floor(packed / ID_INDICES) + 1, true);
  },
};

export function putText(value: unknown, name: string): number {
  if (typeof value !== "string" || value.includes("\0")) throw wrongType(name, "text with no zero in it", value);
  const bytes = new TextEncoder().encode(value + "\0");
  const address = allocate(bytes.length);
  loaded().HEAPU8.set(bytes, address);
  return address;
}

/** A pointer, with what it stands for in JavaScript. */
export function pointer<Out, In = Out>(
  open: (address: number) => Out,
  make: (value: In, name: string) => number,
): Codec<Out, In> {
  return {
    size: 4,
    read: (view, at) => open(u32.read(view, at)),
    write: (at, value, name) => u32.write(at, make(value, name), name),
  };
}

export const text = pointer(textAt, putText);

/** The same bytes, as another kind of value. */
export function mapped<Out, In, RawOut, RawIn>(
  codec: Codec<RawOut, RawIn>,
  open: (raw: RawOut) => Out,
  close: (value: In, name: string) => RawIn,
): Codec<Out, In> {
  return {
    ...codec,
    read: (view, at) => open(codec.read(view, at)),
    write: (at, value, name) => codec.write(at, close(value, name), name),
  };
}

export type Struct<Out, In = Out> = Codec<Out, In> & { fields: Field[] };

/** Writes two to four floats, unless one is no number. Vectors go into most calls, so they have a way of their own. */
function putVector(at: number, { x, y, z, w }: Record<string, unknown>, count: number): boolean {
  if (typeof x !== "number" || typeof y !== "number") return false;
  if ((count > 2 && typeof z !== "number") || (count > 3 && typeof w !== "number")) return false;
  const view = heap();
  view.setFloat32(at, x, true);
  view.setFloat32(at + 4, y, true);
  if (count > 2) view.setFloat32(at + 8, z as number, true);
  if (count > 3) view.setFloat32(at + 12, w as number, true);
  return true;
}

/** `read` spells out what a loop over the members would do, ten times as quickly. */
export function struct<Out, In = Out>(
  size: number,
  members: Record<string, [offset: number, AnyCodec]>,
  read?: (view: DataView, at: number) => unknown,
): Struct<Out, In> {
  const fields = Object.entries(members).map(([name, [offset, codec]]) => ({ name, codec, offset }));
  const isVector = fields.length > 1 && fields.every(({ name, codec }, i) => name === "xyzw"[i] && codec === f32);
  read ??= (view, at) => {
    const value: Record<string, unknown> = {};
    // Reading a shape calls C, which may replace the memory.
    const isLive = view.buffer === heap().buffer;
    for (const { name, codec, offset } of fields) value[name] = codec.read(isLive ? heap() : view, at + offset);
    return value;
  };
  return {
    size,
    fields,
    read: read as Codec<Out>["read"],
    write(at, value, name) {
      if (typeof value !== "object" || value === null) throw wrongType(name, "an object", value);
      if (isVector && putVector(at, value as Record<string, unknown>, fields.length)) return;
      for (const field of fields) {
        field.codec.write(at + field.offset, (value as Record<string, unknown>)[field.name], `${name}.${field.name}`);
      }
    },
  };
}

export function tuple<T>(codec: Codec<T>, length: number): Codec<T[]> {
  const row = struct<Record<string, T>, T[]>(
    length * codec.size,
    Object.fromEntries(Array.from({ length }, (_, i) => [i, [i * codec.size, codec]])),
  );
  return { ...row, read: (view, at) => Object.values(row.read(view, at)) };
}

/** A struct that C fills with defaults. Members may be left out, but unknown ones are refused. */
export function settings<Out, In = Out>(kind: string, base: Struct<Out, In>): Struct<Out, In> {
  const byName = new Map(base.fields.map((field) => [field.name, field])),
    filler = `${kind}_init`;
  return {
    ...base,
    write(at, value, name) {
      if (typeof value !== "object" || value === null) throw wrongType(name, "an object", value);
      call(filler, at, base.size);
      for (const [key, member] of Object.entries(value)) {
        const field = byName.get(key);
        if (!field) throw new TypeError(`${name} has no setting called "${key}"`);
        if (member !== undefined) field.codec.write(at + field.offset, member, key);
      }
    },
  };
}

/** A pointer and then a count. If C gives a count alone, the array is that long and empty. */
export function counted<Out, In>(codec: Codec<Out, In>): Codec<Out[], ArrayLike<In>> {
  return {
    size: 8,
    read(view, at) {
      const [first, count] = [u32.read(view, at), u32.read(view, at + 4)];
      return first ? readAll(codec, first, count) : new Array(count);
    },
    write(at, values, name) {
      u32.write(at, putAll(codec, values, name), name);
      u32.write(at + 4, values.length, name);
    },
  };
}

export function put<In>(codec: Codec<unknown, In>, value: In, name: string): number {
  const address = allocate(codec.size);
  codec.write(address, value, name);
  return address;
}

export function putAll<In>(codec: Codec<unknown, In>, values: ArrayLike<In>, name: string): number {
  if (!Array.isArray(values) && !ArrayBuffer.isView(values)) throw wrongType(name, "an array", values);
  const count = values.length,
    address = allocate(codec.size * count);
  for (let i = 0; i < count; ++i) codec.write(address + i * codec.size, values[i], `${name}[${i}]`);
  return address;
}

/** A segment. */
export function putEnds<In>(codec: Codec<unknown, In>, from: In, to: In): number {
  const address = allocate(2 * codec.size);
  codec.write(address, from, "from");
  codec.write(address + codec.size, to, "to");
  return address;
}

/** Reads what `fill` has C write. */
export function out<Out>(codec: Codec<Out, never>, fill: (address: number, size: number) => void): Out {
  const address = allocate(codec.size);
  fill(address, codec.size);
  return codec.read(heap(), address);
}

/** For a C function whose last two arguments are a record and its size. */
export function record<Out>(codec: Codec<Out, never>, name: string, ...words: number[]): Out {
  const address = allocate(codec.size);
  call(name, ...words, address, codec.size);
  return codec.read(heap(), address);
}

/** For a C function whose last argument takes the answer. */
export function answer<Out>(codec: Codec<Out, never>, name: string, ...words: number[]): Out {
  return out(codec, (address) => call(name, ...words, address));
}

export function readAll<Out>(codec: Codec<Out, never>, address: number, count: number, stride = codec.size): Out[] {
  const all = [];
  for (let i = 0; i < count; ++i) all.push(codec.read(heap(), address + i * stride));
  return all;
}

/** Runs `fill` until all fit, and gives where they are and their count. */
export function outAll(
  size: number,
  fill: (address: number, capacity: number, total: number) => void,
  capacity = 16,
): [number, number] {
  for (;;) {
    const address = allocate(size * capacity);
    const total = out(u32, (at) => fill(address, capacity, at));
    if (total <= capacity) return [address, total];
    capacity = total;
  }
}

/** For a C function that ends in records, their size, a capacity and a total. */
export function records<Out>(codec: Codec<Out, never>, name: string, ...words: number[]): Out[] {
  const { size } = codec;
  return readAll(codec, ...outAll(size, (at, capacity, total) => call(name, ...words, at, size, capacity, total)));
}
