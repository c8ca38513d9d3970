import { CaromError } from "./errors.js";
import { call, defer, invoke, scoped } from "./runtime.js";

interface Owned {
  address: number;
  destroyer: string;
}

const unreachable = new FinalizationRegistry<Owned>(({ address, destroyer }) => invoke(destroyer, address));

/** Something of C's, which is destroyed by close() or else after this is collected. */
export class Handle {
  #address: number;
  #users = 0;
  readonly #release = (): void => void --this.#users;

  constructor(
    address: number,
    private readonly destroyer: string,
  ) {
    this.#address = address;
    unreachable.register(this, { address, destroyer }, this);
  }

  /** For the rest of the scope, in which callbacks may read it but not change it. */
  read(): number {
    if (!this.#address) throw new CaromError("closed", "it has been closed");
    ++this.#users;
    defer(this.#release);
    return this.#address;
  }

  /** Whether it is open, and no call is using it. */
  get isIdle(): boolean {
    return this.#users === 0 && this.#address !== 0;
  }

  write(): number {
    this.#checkFree();
    return this.read();
  }

  close(): void {
    if (!this.#address) return;
    this.#checkFree();
    unreachable.unregister(this);
    invoke(this.destroyer, this.#address);
    this.#address = 0;
  }

  #checkFree(): void {
    if (this.#users > 0) throw new CaromError("busy", "it is in use by the call that this callback is part of");
  }
}

/** The arguments of a C function, after its first. They are worked out before the handle is taken to be changed. */
export type Words = () => (number | bigint)[];

/** Calls a C function that changes what a handle holds. `address` is of a part of it, if not of the whole. */
export function edit(handle: Handle, name: string, describe: Words, address?: number): void {
  scoped(() => {
    const words = describe(),
      whole = handle.write();
    call(name, address ?? whole, ...words);
  });
}

/** Where a world or a simulation is: in a handle of its own, or for scenery, within its simulation's. @internal */
export interface Home {
  handle: Handle;
  address: number;
}

/** A world or a simulation. */
export abstract class Held {
  /** @internal */
  constructor(/** @internal */ readonly home: Home) {}

  /** Its address, for the rest of the scope. @internal */
  reading(): number {
    this.home.handle.read();
    return this.home.address;
  }

  /** @internal */
  edit(name: string, describe: Words): void {
    edit(this.home.handle, name, describe, this.home.address);
  }

  /** Frees its memory now, and not whenever it is collected. */
  close(): void {
    this.home.handle.close();
  }
}
