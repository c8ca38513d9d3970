import { type Codec, answer, putAll, record, whole } from "./codecs.js";
import { wrongType } from "./errors.js";
import { checkKeys, lend, shape, shape3 } from "./forms.js";
import * as L from "./generated_layouts.js";
import type { Held } from "./handle.js";
import { call, scoped } from "./runtime.js";
import { Shape, Shape3 } from "./shape.js";
import { Contents, type Known, Shelf, decode, encode } from "./shelf.js";
import type * as T from "./types.js";

/** The shapes that both sides hold, of which only the hashes are written. */
export interface KnownShapes {
  known?: readonly (Shape | Shape3)[];
  /** All its shapes are known too. */
  base?: Snapshot;
}

export interface ReadOptions extends KnownShapes {
  /** Bytes that would take more memory than about this are refused. 256 MiB by default, and at most 512 million. */
  maxMemory?: number;
}

/** Where two snapshots first differ. */
export interface Difference {
  /** 0 if they differ only in what is no body's. If `field` begins with "ball.", it is a ball's id. */
  body: T.Id;
  /** Such as "position", "shape" or "touches"; "id" if only one has the body. */
  field: string;
}

/** With more, a snapshot could hold more bodies than ids can name. */
const MOST_MEMORY = 512_000_000;

const u64: Codec<bigint, never> = { size: 8, read: (view, at) => view.getBigUint64(at, true), write: () => {} };

function putKnown({ known = [], base }: KnownShapes): Known {
  if (!Array.isArray(known)) throw wrongType("known", "an array of shapes", known);
  const solid = known.filter((it) => it instanceof Shape3),
    flat = known.filter((it) => !(it instanceof Shape3));
  const spans = [putAll(shape, flat, "known"), flat.length, putAll(shape3, solid, "known"), solid.length] as const;
  return [...spans, base === undefined ? 0 : contentsOf(base, "base").read()];
}

const shelves = new WeakMap<Held, Shelf>(),
  received = new Shelf();

/** A saved world or simulation. Saving into it again reuses its memory, and copies only what has changed. */
export class Snapshot {
  /** @internal */
  readonly contents = new Contents();

  /** Reads what toBytes() wrote, in any language. The bytes may come from anyone. */
  static fromBytes(bytes: T.Bytes, options: ReadOptions = {}): Snapshot {
    checkKeys(options, ["known", "base", "maxMemory"], "options");
    const most = options.maxMemory === undefined ? 0 : whole(options.maxMemory, "maxMemory", MOST_MEMORY, 1);
    const handle = scoped(() => decode(bytes, putKnown(options), most)),
      snapshot = new Snapshot();
    snapshot.contents.adopt(handle, received);
    return snapshot;
  }

  /** They are the same on every platform. */
  toBytes(options: KnownShapes = {}): Uint8Array {
    checkKeys(options, ["known", "base"], "options", ["maxMemory"]);
    return scoped(() => {
      const known = putKnown(options);
      return encode(this.contents.read(), known);
    });
  }

  /** That which the world had when it was saved. */
  checksum(): bigint {
    return scoped(() => hashFrom("snapshot_checksum", this.contents.read()));
  }

  /** Null if the two agree in all that a checksum covers. */
  firstDifference(other: Snapshot): Difference | null {
    const theirs = contentsOf(other, "other");
    return scoped(() => record(L.difference, "snapshot_first_difference", this.contents.read(), theirs.read()));
  }

  /** Frees its memory now, and not whenever it is collected. */
  close(): void {
    this.contents.close();
  }
}

/** A hash of all that a shape is, which is the same on every platform and in every release. */
export function contentHash(of: Shape | Shape3): bigint {
  const [name, kind] = of instanceof Shape3 ? ["content_hash3", Shape3] : ["content_hash", Shape];
  return scoped(() => hashFrom(name, lend(kind, of, "shape")));
}

/** @internal */
export const hashFrom = (name: string, address: number): bigint => answer(u64, name, address);

/** @internal */
export function contentsOf(snapshot: Snapshot, name = "snapshot"): Contents {
  if (!(snapshot instanceof Snapshot)) throw wrongType(name, "a Snapshot", snapshot);
  return snapshot.contents;
}

/** `name` is the C function's. @internal */
export function saveInto(snapshot: Snapshot, source: Held, name: string): Snapshot {
  if (!shelves.has(source)) shelves.set(source, new Shelf());
  scoped(() => {
    const address = source.reading();
    contentsOf(snapshot).write(shelves.get(source)!, (into) => call(name, address, into));
  });
  return snapshot;
}
