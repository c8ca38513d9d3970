// What all shapes share.
import { answer, u32 } from "./codecs.js";
import { Handle } from "./handle.js";
import { scoped } from "./runtime.js";

export abstract class Shape {
  readonly dimensions = 2;

  /** A new handle, for the caller to destroy. @internal */
  abstract make(): number;
}

export abstract class Shape3 {
  readonly dimensions = 3;

  /** @internal */
  abstract make(): number;
}

/** A shape with data in WebAssembly's memory. */
export abstract class HeldShape extends Shape {
  /** @internal */
  readonly handle: Handle;

  /** @internal */
  constructor(address: number) {
    super();
    this.handle = new Handle(address, "shape_destroy");
  }

  /** Frees its memory now, and not whenever it is collected. Bodies that have this shape keep it. */
  close(): void {
    this.handle.close();
  }

  /** @internal */
  make(): number {
    return scoped(() => answer(u32, "shape_copy", this.handle.read()));
  }
}

/** Gives a handle a class, without the work of that class's constructor. @internal */
export function adopt<T extends HeldShape>(kind: abstract new (...given: never[]) => T, address: number): T {
  return Reflect.construct(HeldShape, [address], kind);
}
