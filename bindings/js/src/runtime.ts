// The WebAssembly module: loading it, calling it, and borrowing its memory for the length of a call.
import { CaromError, errorOf } from "./errors.js";
import createModule, { type Module } from "./module.js";
import type { Bytes } from "./types.js";

const ARENA_BYTES = 1 << 16;

let module: Module | undefined;
let loading: Promise<void> | undefined;
let view = new DataView(new ArrayBuffer(0));
let viewed: Uint8Array | undefined;
let arenaNext = 0,
  arenaEnd = 0;
const functions = new Map<string, Module["_"]>();
const cleanups: (() => void)[] = [];

async function ownBytes(): Promise<Bytes> {
  const url = new URL("./module.wasm", import.meta.url);
  if (url.protocol === "file:") {
    // A name that bundlers cannot follow.
    const files = "node:fs/promises";
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new CaromError("file_error", `cannot fetch ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

async function load(wasm?: Bytes): Promise<void> {
  module = await createModule({ wasmBinary: wasm ?? (await ownBytes()), locateFile: () => "module.wasm" });
  arenaNext = module._malloc(ARENA_BYTES);
  arenaEnd = arenaNext + ARENA_BYTES;
}

/** Loads the WebAssembly, from beside this file unless given its bytes. Await it before any other call. */
export function init(wasm?: Bytes): Promise<void> {
  return (loading ??= load(wasm).catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
}

/** @internal */
export function loaded(): Module {
  if (!module) throw new CaromError("unsupported", "Carom is not loaded yet: await init() first");
  return module;
}

/** Growth replaces the memory, so no view of it may be kept across an allocation or a call. */
export function heap(): DataView<ArrayBuffer> {
  const bytes = loaded().HEAPU8;
  if (bytes !== viewed) view = new DataView((viewed = bytes).buffer);
  return view;
}

export function textAt(address: number): string {
  const bytes = loaded().HEAPU8;
  return address ? new TextDecoder().decode(bytes.subarray(address, bytes.indexOf(0, address))) : "";
}

/** `name` is a C function's, less `carom_`. */
export function invoke(name: string, ...words: (number | bigint)[]): number {
  if (!functions.has(name)) functions.set(name, loaded()[`_carom_${name}`]);
  return functions.get(name)!(...words);
}

let thrown: { error: unknown } | undefined;

/** For a callback from C, which no exception may pass through. The call that is under way throws it afterwards. */
export function shielded(callback: () => unknown): number {
  if (thrown) return 0;
  try {
    return callback() ? 1 : 0;
  } catch (error) {
    thrown = { error };
    return 0;
  }
}

/** Calls a C function that returns a status. */
export function call(name: string, ...words: (number | bigint)[]): void {
  const status = invoke(name, ...words);
  const fromCallback = thrown;
  thrown = undefined;
  if (fromCallback) throw fromCallback.error;
  if (status) throw errorOf(status, textAt(invoke("error_message")));
}

/** What `work` allocates or defers ends with it. */
export function scoped<T>(work: () => T): T {
  const arenaBefore = arenaNext,
    cleanupsBefore = cleanups.length;
  try {
    return work();
  } finally {
    while (cleanups.length > cleanupsBefore) cleanups.pop()!();
    arenaNext = arenaBefore;
  }
}

export function defer(cleanup: () => void): void {
  cleanups.push(cleanup);
}

export function allocate(bytes: number): number {
  const wasm = loaded();
  if (bytes <= arenaEnd - arenaNext) {
    const address = arenaNext;
    arenaNext += (bytes + 7) & ~7;
    return address;
  }
  const address = bytes < 2 ** 31 ? wasm._malloc(bytes) : 0;
  if (!address) throw new CaromError("out_of_memory", `there is no room for ${bytes} bytes`);
  defer(() => wasm._free(address));
  return address;
}

const contexts: unknown[] = [];

/** A number that stands for `value` in C, for the length of the scope. */
export function contextFor(value: unknown): number {
  defer(() => contexts.pop());
  return contexts.push(value) - 1;
}

/** Gives a C function pointer, made when first wanted. Its first argument must come from contextFor(). */
export function trampoline<Context, Words extends unknown[]>(
  signature: string,
  callback: (context: Context, ...words: Words) => unknown,
): () => number {
  let pointer = 0;
  const enter = (context: number, ...words: Words): number =>
    shielded(() => callback(contexts[context] as Context, ...words));
  return () => (pointer ||= loaded().addFunction(enter, signature));
}
