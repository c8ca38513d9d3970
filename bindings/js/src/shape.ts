// What all shapes share.
import { answer, u32 } from "./codecs.js";
import { Handle, type Words, edit } from "./handle.js";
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

/** A 2D shape with data in WebAssembly's memory. */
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
  reading(): number {
    return this.handle.read();
  }

  /** @internal */
  edit(name: string, describe: Words): void {
    edit(this.handle, name, describe);
  }

  /** @internal */
  make(): number {
    return scoped(() => answer(u32, "shape_copy", this.reading()));
  }
}

/** A 3D shape with data in WebAssembly's memory. */
export abstract class HeldShape3 extends Shape3 {
  /** @internal */
  readonly handle: Handle;

  /** @internal */
  constructor(address: number) {
    super();
    this.handle = new Handle(address, "shape3_destroy");
  }

  /** Frees its memory now, and not whenever it is collected. Bodies that have this shape keep it. */
  close(): void {
    this.handle.close();
  }

  /** @internal */
  reading(): number {
    return this.handle.read();
  }

  /** @internal */
  edit(name: string, describe: Words): void {
    edit(this.handle, name, describe);
  }

  /** @internal */
  make(): number {
    return scoped(() => answer(u32, "shape3_copy", this.reading()));
  }
}

/** Gives a handle a class, without the work of that class's constructor. @internal */
export function adopt<T extends HeldShape | HeldShape3>(
  kind: abstract new (...given: never[]) => T,
  address: number,
): T {
  return Reflect.construct(kind.prototype instanceof Shape3 ? HeldShape3 : HeldShape, [address], kind);
}
