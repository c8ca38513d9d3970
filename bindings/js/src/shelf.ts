// Keeps the memory of snapshots flat. The collector cannot see WebAssembly's memory, and no finalizer runs within a
// loop, so only a world's newest snapshots stay there. Older ones become bytes, which it does see.
import { type Span, bytesAt, putBytes } from "./arrays.js";
import { answer, outAll, u32 } from "./codecs.js";
import { CaromError } from "./errors.js";
import { Handle } from "./handle.js";
import { call, scoped } from "./runtime.js";

const MOST_UNPACKED = 16;
/** A new base is made once the bytes that lean on the old one are so many times its own. */
const BYTES_PER_BASE = 16;
const NO_LIMIT = 2 ** 32 - 1;

/** The arguments that name the shapes which both sides hold. */
export type Known = [...shapes: Span, ...shapes3: Span, base: number];
const shapesOf = (base?: Handle): Known => [0, 0, 0, 0, base?.read() ?? 0];

const handleFrom = (name: string, ...words: number[]): Handle =>
  new Handle(answer(u32, name, ...words), "snapshot_destroy");

/** Too little room would double the work. */
let likelyLength = 0;

export function encode(snapshot: number, known: Known): Uint8Array {
  const room = likelyLength + (likelyLength >>> 2) + 1024;
  const [address, length] = outAll(1, (...out) => call("snapshot_to_bytes", snapshot, ...known, ...out), room);
  likelyLength = length;
  return new Uint8Array(bytesAt(address, length));
}

export function decode(bytes: unknown, known: Known, maxMemory: number): Handle {
  return handleFrom("snapshot_from_bytes", ...putBytes(bytes, "bytes"), ...known, maxMemory, 0);
}

/** A snapshot with all its shapes, which later ones leave out. It has its handle while it is the newest. */
interface Base {
  bytes: Uint8Array;
  handle?: Handle;
}

/** Without `bytes`, it is the base itself. */
interface Packed {
  base: Base;
  bytes?: Uint8Array;
}

function unpack({ base, bytes }: Packed): Handle {
  const whole = (): Handle => scoped(() => decode(base.bytes, shapesOf(), NO_LIMIT));
  if (!bytes) return whole();
  const handle = base.handle ?? whole();
  try {
    return scoped(() => decode(bytes, shapesOf(handle), NO_LIMIT));
  } finally {
    if (handle !== base.handle) handle.close();
  }
}

/** The snapshots of one world that are in WebAssembly's memory. */
export class Shelf {
  /** The least recently used comes first. */
  readonly unpacked = new Set<Contents>();
  #base?: Base;
  #leaning = 0;

  put(contents: Contents): void {
    this.unpacked.delete(contents);
    this.unpacked.add(contents);
    if (this.unpacked.size > MOST_UNPACKED) this.unpacked.values().next().value!.putAway();
  }

  /** Takes over the handle. */
  pack(handle: Handle): Packed {
    const old = this.#base,
      base = old && this.#leaning < BYTES_PER_BASE * old.bytes.length ? old : undefined;
    const bytes = scoped(() => encode(handle.read(), shapesOf(base?.handle)));
    if (base) {
      handle.close();
      this.#leaning += bytes.length;
      return { base, bytes };
    }
    old?.handle?.close();
    if (old) old.handle = undefined;
    this.#leaning = 0;
    return { base: (this.#base = { bytes, handle }) };
  }
}

/** What a Snapshot holds, in either form. */
export class Contents {
  #handle?: Handle;
  #packed?: Packed;
  #shelf?: Shelf;
  #isFilled = false;
  #isClosed = false;

  /** Its address, for the rest of the scope. */
  read(): number {
    const handle = this.#open();
    this.#shelf?.put(this);
    return handle.read();
  }

  adopt(handle: Handle, shelf: Shelf): void {
    this.#handle = handle;
    this.#filled(shelf);
  }

  /** Has `fill` overwrite the snapshot at an address. */
  write(shelf: Shelf, fill: (address: number) => void): void {
    const isPacked = !this.#handle && this.#packed,
      handle = isPacked ? scoped(() => handleFrom("snapshot_create")) : this.#open();
    scoped(() => fill(handle.write()));
    this.#handle = handle;
    this.#filled(shelf);
  }

  putAway(): void {
    if (this.#packed) this.#handle!.close();
    else this.#packed = this.#shelf!.pack(this.#handle!);
    this.#handle = undefined;
    this.#shelf!.unpacked.delete(this);
  }

  close(): void {
    this.#handle?.close();
    this.#shelf?.unpacked.delete(this);
    this.#handle = this.#packed = this.#shelf = undefined;
    this.#isClosed = true;
  }

  #open(): Handle {
    if (this.#isClosed) throw new CaromError("closed", "it has been closed");
    return (this.#handle ??= this.#packed ? unpack(this.#packed) : scoped(() => handleFrom("snapshot_create")));
  }

  /** One that is saved into again is being reused, so it is not piling up, and stays as it is. */
  #filled(shelf: Shelf): void {
    this.#shelf?.unpacked.delete(this);
    this.#shelf = this.#isFilled ? undefined : shelf;
    this.#packed = undefined;
    this.#isFilled = true;
    this.#shelf?.put(this);
  }
}
