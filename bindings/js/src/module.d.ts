// What Emscripten writes as module.js.

export interface FileSystem {
  mkdir(path: string): void;
  rmdir(path: string): void;
  unlink(path: string): void;
  writeFile(path: string, data: Uint8Array): void;
  readFile(path: string, options: { encoding: "utf8" }): string;
  analyzePath(path: string): { exists: boolean };
}

export interface Module {
  HEAPU8: Uint8Array<ArrayBuffer>;
  FS: FileSystem;
  addFunction(callback: CallableFunction, signature: string): number;
  [exported: `_${string}`]: (...words: (number | bigint)[]) => number;
}

export default function createModule(options: {
  wasmBinary: ArrayBuffer | ArrayBufferView;
  locateFile(): string;
}): Promise<Module>;
