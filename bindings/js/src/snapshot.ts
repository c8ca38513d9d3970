import { answer, u32 } from "./codecs.js";
import { wrongType } from "./errors.js";
import { Handle } from "./handle.js";
import { scoped } from "./runtime.js";

/** A saved world or simulation, in memory. Saving into it again reuses that memory. */
export class Snapshot {
  /** @internal */
  readonly handle = new Handle(
    scoped(() => answer(u32, "snapshot_create")),
    "snapshot_destroy",
  );

  /** Frees its memory now, and not whenever it is collected. */
  close(): void {
    this.handle.close();
  }
}

/** @internal */
export function handleOf(snapshot: Snapshot): Handle {
  if (!(snapshot instanceof Snapshot)) throw wrongType("snapshot", "a Snapshot", snapshot);
  return snapshot.handle;
}
