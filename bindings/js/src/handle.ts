import { CaromError } from "./errors.js";
import { defer, invoke } from "./runtime.js";

interface Owned {
  address: number;
  destroyer: string;
}

const unreachable = new FinalizationRegistry<Owned>(({ address, destroyer }) => invoke(destroyer, address));

/** Something of C's, which is destroyed by close() or else after this is collected. */
export class Handle {
  #address: number;
  #users = 0;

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
    defer(() => --this.#users);
    return this.#address;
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
