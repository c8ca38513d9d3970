// Flat arrays, copied into C's memory and out of it. Nothing that is handed out is a view of that memory.
import { type Codec, id, putAll, whole } from "./codecs.js";
import { CaromError, wrongType } from "./errors.js";
import { allocate, heap, invoke, scoped } from "./runtime.js";
import type { Floats, Ids, Integers } from "./types.js";

/** Where an array lies, and its count of items. */
export type Span = [address: number, count: number];

function countOf(array: ArrayLike<unknown>, width: number, name: string): number {
  if (array.length % width === 0) return array.length / width;
  throw new CaromError("invalid_argument", `${name} has ${array.length} numbers, and needs ${width} for each item`);
}

export function sized([address, count]: Span, wanted: number, name: string): number {
  if (count === wanted) return address;
  throw new CaromError("invalid_argument", `${name} has ${count} items, not ${wanted}`);
}

const isNumbers = (array: unknown): boolean => Array.isArray(array) && array.every((item) => typeof item === "number");

export function putFloats(array: Floats, width: number, name: string): Span {
  if (!(array instanceof Float32Array || array instanceof Float64Array || isNumbers(array))) {
    throw wrongType(name, "a Float32Array, a Float64Array or an array of numbers", array);
  }
  const count = countOf(array, width, name),
    address = allocate(4 * count * width);
  new Float32Array(heap().buffer, address, count * width).set(array);
  return [address, count];
}

export type IntegerArray = Uint32ArrayConstructor | Uint16ArrayConstructor | Uint8ArrayConstructor;

export function putIntegers(kind: IntegerArray, array: Integers, width: number, name: string): Span {
  const isUnsigned = array instanceof Uint8Array || array instanceof Uint16Array || array instanceof Uint32Array;
  if (!isUnsigned && !(array instanceof Int32Array) && !Array.isArray(array)) {
    throw wrongType(name, "an array of whole numbers", array);
  }
  const bytes = kind.BYTES_PER_ELEMENT,
    count = countOf(array, width, name),
    address = allocate(bytes * count * width);
  if (!isUnsigned || array.BYTES_PER_ELEMENT > bytes) for (const item of array) whole(item, name, 256 ** bytes - 1);
  new kind(heap().buffer, address, count * width).set(array);
  return [address, count];
}

export function putIds(ids: Ids, name: string, width = 1): Span {
  if (!(ids instanceof Float64Array || isNumbers(ids))) throw wrongType(name, "a Float64Array or an array of ids", ids);
  const length = ids.length,
    count = countOf(ids, width, name),
    address = allocate(8 * length);
  new Float64Array(heap().buffer, address, length).set(ids);
  if (!invoke("js_ids_from_numbers", address, length)) {
    for (let i = 0; i < length; ++i) id.write(address + 8 * i, ids[i], name);
  }
  return [address, count];
}

export function putItems<In>(codec: Codec<unknown, In>, items: readonly In[], name: string): Span {
  return [putAll(codec, items, name), items.length];
}

export function asBytes(data: unknown, name: string): Uint8Array {
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  if (data instanceof Uint8Array || data instanceof Uint8ClampedArray) {
    return new Uint8Array(data.buffer, data.byteOffset, data.length);
  }
  throw wrongType(name, "bytes", data);
}

export function putBytes(data: unknown, name: string): Span {
  const bytes = asBytes(data, name),
    address = allocate(bytes.length);
  new Uint8Array(heap().buffer).set(bytes, address);
  return [address, bytes.length];
}

/** Each must name something. */
export function idsAt(address: number, count: number): Float64Array {
  return scoped(() => {
    const numbers = allocate(8 * count);
    invoke("js_numbers_from_ids", address, count, numbers);
    return new Float64Array(bytesAt(numbers, 8 * count));
  });
}

export function bytesAt(address: number, count: number): ArrayBuffer {
  return heap().buffer.slice(address, address + count);
}

export const floatsAt = (address: number, count: number): Float32Array => new Float32Array(bytesAt(address, 4 * count));
