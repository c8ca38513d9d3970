// Files given as bytes, which the loaders find in Emscripten's memory for the length of a call.
import { asBytes } from "./arrays.js";
import { outAll, put, putText, readAll, text, u32 } from "./codecs.js";
import { CaromError, wrongType } from "./errors.js";
import { need3d } from "./generated_openers.js";
import { setFileReader } from "./reader.js";
import { WITH_FILES, call, defer, heap, invoke, loaded, need, scoped } from "./runtime.js";
import type { Bytes } from "./types.js";

/** Gives a file by its path, or nothing if there is none. A load asks once for each, and goes on past a missing one. */
export interface ReadFile {
  (path: string): Bytes | string | null | undefined;
  /** For a Tiled world with patterns: the names of the files in a folder, which is "" for the top one. */
  list?: (folder: string) => readonly string[];
}

/** A file and all that it refers to, by paths such as "maps/level.tmx". Text is taken as UTF-8. */
export type Files = Readonly<Record<string, Bytes | string>> | ReadonlyMap<string, Bytes | string> | ReadFile;

/** Whatever reads or writes a file calls this, so that a bundler keeps the loaders. @internal */
export function needFiles(): void {
  need(WITH_FILES);
  need3d();
}

/** Puts them at the root, where a path that climbs too far with ".." still finds them. */
function write(files: Exclude<Files, ReadFile>): void {
  if (typeof files !== "object" || files === null) throw wrongType("files", "an object, a Map or a function", files);
  const { FS } = loaded();
  for (const [name, content] of files instanceof Map ? files : Object.entries(files)) {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : asBytes(content, name);
    const steps: string[] = name.split(/[\\/]/);
    try {
      steps.forEach((_, i) => {
        const path = `/${steps.slice(0, i + 1).join("/")}`,
          isFile = i + 1 === steps.length;
        if (isFile && FS.analyzePath(path).exists) throw new Error("taken");
        if (isFile) FS.writeFile(path, bytes);
        else if (FS.analyzePath(path).exists) return;
        else FS.mkdir(path);
        defer(() => (isFile ? FS.unlink(path) : FS.rmdir(path)));
      });
    } catch {
      throw new CaromError("file_error", `${name}: another file or folder has this path, or there is no room for it`);
    }
  }
}

/** Has the loaders find these files for the rest of the scope. Gives `main` as C takes it. @internal */
export function layOut(main: string, files: Files): number {
  needFiles();
  if (typeof files === "function") setFileReader(files, files.list);
  else write(files);
  return putText(typeof main === "string" ? main.replaceAll("\\", "/") : main, "path");
}

/** Has `make` write a handle, which lasts for the scope. @internal */
export function owned(kind: string, make: (handle: number) => void): number {
  const at = put(u32, 0, "handle");
  // A callback may throw after the handle is made.
  defer(() => invoke(`${kind}_destroy`, u32.read(heap(), at)));
  make(at);
  return u32.read(heap(), at);
}

/** @internal */
export function textsAt(texts: number): string[] {
  return readAll(text, ...outAll(4, (...room) => call("texts_list", texts, ...room)));
}

/** Reads so many items, each in a scope of its own. @internal */
export function each<T>(length: number, read: (index: number) => T): T[] {
  return Array.from({ length }, (_, i) => scoped(() => read(i)));
}
