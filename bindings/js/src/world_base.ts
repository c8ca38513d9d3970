// What 2D and 3D worlds share that has no geometry in it.
import { idsAt, putIds } from "./arrays.js";
import { ID_INDICES, answer, bool, flag, i32, id, outAll, put, record, struct, u32, whole } from "./codecs.js";
import { CaromError } from "./errors.js";
import { Handle } from "./handle.js";
import * as L from "./layouts.js";
import { call, scoped } from "./runtime.js";
import { Snapshot, handleOf } from "./snapshot.js";
import { Table } from "./table.js";
import type * as T from "./types.js";

/** Below what an id can name, with room for slots whose generations have run out. */
const MOST_BODIES = 4_000_000;
const groupInfo = struct<{ z: number; enabled: boolean }>({ z: i32, enabled: bool });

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
/** @internal */
export const groupOf = (group: number): number => whole(group, "group", 0xffff);
const putOneOrMany = (ids: T.Id | T.Ids): number[] => (typeof ids === "number" ? [putId(ids), 1] : putIds(ids, "ids"));

/** Where a world is: in a handle of its own, or within a simulation's. @internal */
export interface Home {
  handle: Handle;
  address: number;
}

/** @internal */
export function newHome(dimensions: number, options: T.WorldOptions): Home {
  const address = scoped(() => answer(u32, "world_create", dimensions, put(L.worldOptions, options, "options")));
  return { handle: new Handle(address, "world_destroy"), address };
}

export abstract class WorldBase {
  /** @internal */
  constructor(/** @internal */ public home: Home) {}

  /** Its address, for the rest of the scope. @internal */
  reading(): number {
    this.home.handle.read();
    return this.home.address;
  }

  /** Calls a C function that changes it. @internal */
  edit(name: string, describe: () => (number | bigint)[]): void {
    scoped(() => {
      const words = describe();
      this.home.handle.write();
      call(name, this.home.address, ...words);
    });
  }

  /** @internal */
  results(): ReturnType<typeof L.results.read> {
    return scoped(() => record(L.results, "world_results", this.reading()));
  }

  /** @internal */
  groupInfo(group: number): { z: number; enabled: boolean } {
    return scoped(() => record(groupInfo, "world_get_group", this.reading(), groupOf(group)));
  }

  /** Frees its memory now, and not whenever it is collected. */
  close(): void {
    this.home.handle.close();
  }

  get size(): number {
    return scoped(() => record(L.worldInfo, "world_get_info", this.reading()).size);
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

  setFilter(body: T.Id, filter: T.Filter): void {
    this.edit("world_set_filter", () => [putId(body), put(L.filter, filter, "filter")]);
  }

  setStatic(body: T.Id, isStatic: boolean): void {
    this.edit("world_set_static", () => [putId(body), flag(isStatic, "isStatic")]);
  }

  setSensor(body: T.Id, sensor: boolean): void {
    this.edit("world_set_sensor", () => [putId(body), flag(sensor, "sensor")]);
  }

  setGroup(body: T.Id, group: number): void {
    this.edit("world_set_group", () => [putId(body), groupOf(group)]);
  }

  setUserData(body: T.Id, userData: number): void {
    this.edit("world_set_user_data", () => [putId(body), BigInt(whole(userData, "userData", Number.MAX_SAFE_INTEGER))]);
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

  setGroupEnabled(group: number, enabled: boolean): void {
    this.edit("world_set_group_enabled", () => [groupOf(group), flag(enabled, "enabled")]);
  }

  groupEnabled(group: number): boolean {
    return this.groupInfo(group).enabled;
  }

  setMaxPairs(maxPairs: number): void {
    this.edit("world_set_max_pairs", () => [whole(maxPairs, "maxPairs")]);
  }

  detect(options?: T.DetectOptions): void {
    this.edit("world_detect", () => [options === undefined ? 0 : put(L.detectOptions, options, "options")]);
  }

  /** Two ids for each. Like all of the last detect's results, it is copied each time that you ask. */
  get pairs(): Float64Array {
    const { pairs, pairCount } = this.results();
    return idsAt(pairs, 2 * pairCount);
  }

  get beginEvents(): Table<T.TouchEvent> {
    return Table.of(L.touchEvent, this.results().begin);
  }

  get endEvents(): Table<T.TouchEvent> {
    return Table.of(L.touchEvent, this.results().end);
  }

  get profile(): T.Profile {
    return this.results().profile;
  }

  commit(): void {
    this.edit("world_commit", () => []);
  }

  save(snapshot = new Snapshot()): Snapshot {
    scoped(() => call("world_save", this.reading(), handleOf(snapshot).write()));
    return snapshot;
  }

  restore(snapshot: Snapshot): void {
    this.edit("world_restore", () => [handleOf(snapshot).read()]);
  }
}
