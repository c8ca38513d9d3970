// What 2D and 3D worlds share that has no geometry in it.
import { idsAt, putIds } from "./arrays.js";
import { ID_INDICES, answer, bool, flag, id, outAll, put, record, u32, whole } from "./codecs.js";
import { CaromError } from "./errors.js";
import * as L from "./generated_layouts.js";
import { WorldBaseCalls } from "./generated_world_base.js";
import { Handle, type Home } from "./handle.js";
import { call, scoped } from "./runtime.js";
import { Snapshot, contentsOf, hashFrom, saveInto } from "./snapshot.js";
import { Table } from "./table.js";
import type * as T from "./types.js";

/** Below what an id can name, with room for slots whose generations have run out. */
const MOST_BODIES = 4_000_000;

/** An id's slot: small, dense, and reused after a removal. Good for indexing arrays of your own. */
export function indexOf(id: T.Id): number {
  return (id - 1) % ID_INDICES;
}

/** @internal */
export function checkRoom(count: number): void {
  if (count > MOST_BODIES) throw new CaromError("limit_exceeded", `${count} bodies pass the limit of ${MOST_BODIES}`);
}

/** @internal */
export const putId = (value: T.Id, name = "id"): number => put(id, value, name);
const putOneOrMany = (ids: T.Id | T.Ids): number[] => (typeof ids === "number" ? [putId(ids), 1] : putIds(ids, "ids"));

/** @internal */
export function newHome(dimensions: number, options: T.WorldOptions): Home {
  const address = scoped(() => answer(u32, "world_create", dimensions, put(L.worldOptions, options, "options")));
  return { handle: new Handle(address, "world_destroy"), address };
}

export abstract class WorldBase extends WorldBaseCalls {
  /** @internal */
  info(): L.WorldInfo {
    return scoped(() => record(L.worldInfo, "world_get_info", this.reading()));
  }

  /** @internal */
  results(): L.Results {
    return scoped(() => record(L.results, "world_results", this.reading()));
  }

  /** @internal */
  groupInfo(group: number): L.GroupInfo {
    return scoped(() => record(L.groupInfo, "world_get_group", this.reading(), whole(group, "group", 0xffff)));
  }

  get size(): number {
    return this.info().bodyCount;
  }

  /** The sum of all that was given to shiftOrigin(). */
  get origin(): T.Origin {
    return this.info().origin;
  }

  /** In id order. */
  get ids(): Float64Array {
    return scoped(() => idsAt(...outAll(8, (...room) => call("world_ids", this.reading(), ...room), this.size)));
  }

  has(body: T.Id): boolean {
    return scoped(() => answer(bool, "world_contains", this.reading(), putId(body)));
  }

  remove(ids: T.Id | T.Ids): void {
    this.edit("world_remove", () => putOneOrMany(ids));
  }

  setEnabled(ids: T.Id | T.Ids, enabled: boolean): void {
    this.edit("world_set_enabled", () => [...putOneOrMany(ids), flag(enabled, "enabled")]);
  }

  setIgnored(a: T.Id, b: T.Id, ignored = true): void {
    this.edit("world_set_ignored", () => [putId(a, "a"), putId(b, "b"), flag(ignored, "ignored")]);
  }

  /** Two ids for each. */
  get ignoredPairs(): Float64Array {
    return scoped(() => {
      const [address, count] = outAll(16, (...room) => call("world_ignored_pairs", this.reading(), ...room));
      return idsAt(address, 2 * count);
    });
  }

  groupEnabled(group: number): boolean {
    return this.groupInfo(group).enabled;
  }

  /** Two ids for each. Like all of the last detect's results, it is copied each time that you ask. */
  get pairs(): Float64Array {
    const { pairs, pairCount } = this.results();
    return idsAt(pairs, 2 * pairCount);
  }

  get beginEvents(): Table<T.TouchEvent> {
    return Table.of(L.event, this.results().beginEvents);
  }

  get endEvents(): Table<T.TouchEvent> {
    return Table.of(L.event, this.results().endEvents);
  }

  get profile(): T.Profile {
    const { boundsMs, shapesMs, pixelsMs, contactsMs, eventsMs } = this.results();
    return { boundsMs, shapesMs, pixelsMs, contactsMs, eventsMs };
  }

  save(snapshot = new Snapshot()): Snapshot {
    return saveInto(snapshot, this, "world_save");
  }

  restore(snapshot: Snapshot): void {
    this.edit("world_restore", () => [contentsOf(snapshot).read()]);
  }

  /** A hash of all that save() keeps but the last results, equal on every platform. */
  checksum(): bigint {
    return scoped(() => hashFrom("world_checksum", this.reading()));
  }
}
