// The WebAssembly module: loading it, calling it, and borrowing its memory for the length of a call.
import { CaromError, errorOf } from "./errors.js";
import { unpack } from "./lzma.js";
import type { Module } from "./module.js";
import type { Bytes } from "./types.js";

const ARENA_BYTES = 1 << 16;

// There are three builds, each with all of the one before, and init() loads the last that is on offer. Whatever needs
// one names it to need(). So a bundler drops the offers that a program has no use for, and their WebAssembly with them.
// They must stay in init()'s own file, which no bundler splits.
type Build = () => Promise<typeof import("./module_packed.js")>;
const builds: Build[] = [];
let settled: number | undefined;

function offer(rank: number, build: Build): number {
  builds[rank] = build;
  return rank;
}

/** @internal */
export const CORE = offer(0, () => import("./core_packed.js"));
/** @internal */
export const WITH_3D = /* @__PURE__ */ offer(1, () => import("./core3_packed.js"));
/** @internal */
export const WITH_FILES = /* @__PURE__ */ offer(2, () => import("./module_packed.js"));

/** For the entries that choose a build themselves. The largest that is asked for stands. @internal */
export function settleOn(rank: number): void {
  settled = Math.max(settled ?? 0, rank);
}

let module: Module | undefined;
let loadedRank = 0;
let loading: Promise<void> | undefined;
let view = new DataView(new ArrayBuffer(0));
let viewed: Uint8Array | undefined;
let arenaNext = 0,
  arenaEnd = 0;
const functions = new Map<string, Module["_"]>();
const cleanups: (() => void)[] = [];

async function load(wasm?: Bytes): Promise<void> {
  const locateFile = (): string => "module.wasm";
  loadedRank = wasm ? Infinity : (settled ?? builds.length - 1);
  if (wasm) {
    module = await (await import("./module.js")).default({ wasmBinary: wasm, locateFile });
  } else {
    const { create, packed, size } = await builds[loadedRank]();
    module = await create({ wasmBinary: unpack(packed, size), locateFile });
  }
  arenaNext = module._malloc(ARENA_BYTES);
  arenaEnd = arenaNext + ARENA_BYTES;
}

const lacking = (): CaromError =>
  new CaromError("unsupported", 'init() loaded a part of Carom that lacks this: import "carom/files" before it');

/** @internal */
export function need(rank: number): void {
  if (loaded() && loadedRank < rank) throw lacking();
}

/** Loads the WebAssembly. Await it before any other call. It takes the bytes of module.wasm, if you would serve that. */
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
  const known = functions.get(name);
  if (known) return known(...words);
  const wasm = loaded(),
    key = `_carom_${name}` as const;
  if (!wasm[key]) throw lacking();
  const result = wasm[key](...words);
  // Emscripten's wrapper has now put the function itself in its place.
  functions.set(name, wasm[key]);
  return result;
}

/** Stands in for a C function until its first call, and then gives the function itself to `keep`. @internal */
export function standIn(name: string, keep: (found: Module["_"]) => void): Module["_"] {
  return (...words) => {
    const result = invoke(name, ...words);
    keep(functions.get(name)!);
    return result;
  };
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
