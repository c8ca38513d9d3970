// Has the loaders ask functions for their files.
import { asBytes } from "./arrays.js";
import { u32 } from "./codecs.js";
import { allocate, call, contextFor, defer, invoke, loaded, textAt, trampoline } from "./runtime.js";
import type { Bytes } from "./types.js";

type Ask = (isList: boolean, ...words: number[]) => boolean;
const enterRead = trampoline("iiiii", (ask: Ask, ...words: number[]) => ask(false, ...words));
const enterList = trampoline("iiiii", (ask: Ask, ...words: number[]) => ask(true, ...words));

/**
 * For the rest of the scope. `list` names the files of a folder, which is "" for the top one.
 * @internal
 */
export function setFileReader(
  read: (path: string) => Bytes | string | null | undefined,
  list?: (folder: string) => readonly string[] | null | undefined,
): void {
  const ask: Ask = (isList, path, bytesOut, countOut) => {
    const name = textAt(path),
      given = isList ? list?.(name)?.join("\0") : read(name);
    if (given === null || given === undefined) return false;
    const bytes = typeof given === "string" ? new TextEncoder().encode(given) : asBytes(given, name),
      address = allocate(bytes.length);
    loaded().HEAPU8.set(bytes, address);
    u32.write(bytesOut, address, name);
    u32.write(countOut, bytes.length, name);
    return true;
  };
  call("set_file_reader", enterRead(), enterList(), contextFor(ask));
  defer(() => invoke("set_file_reader", 0, 0, 0));
}
