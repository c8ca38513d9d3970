// Generated from include/carom/c by ./dev generate. Do not edit.
import * as C from "./codecs.js";
import * as L from "./generated_layouts.js";
import type * as T from "./types.js";
import { Held } from "./handle.js";
import { scoped } from "./runtime.js";

export abstract class WorldBaseCalls extends Held {
  /** Sets how many pairs may touch before a detect fails. */
  setMaxPairs(maxPairs: number): void {
    this.edit("world_set_max_pairs", () => [C.whole(maxPairs, "maxPairs")]);
  }
  /** Sets which bodies this one can pair with. */
  setFilter(id: T.Id, filter: T.Filter): void {
    this.edit("world_set_filter", () => [C.put(C.id, id, "id"), C.put(L.filter, filter, "filter")]);
  }
  /** Makes a body static or not. Two static bodies are never a pair. */
  setStatic(id: T.Id, isStatic: boolean): void {
    this.edit("world_set_static", () => [C.put(C.id, id, "id"), C.flag(isStatic, "isStatic")]);
  }
  /** Makes a body a sensor or not. A sensor forms pairs, but blocks nothing. */
  setSensor(id: T.Id, sensor: boolean): void {
    this.edit("world_set_sensor", () => [C.put(C.id, id, "id"), C.flag(sensor, "sensor")]);
  }
  /** Moves a body into a group. */
  setGroup(id: T.Id, group: number): void {
    this.edit("world_set_group", () => [C.put(C.id, id, "id"), C.whole(group, "group", 0xffff)]);
  }
  /** Sets the number that events and filters give for a body. */
  setUserData(id: T.Id, userData: number): void {
    this.edit("world_set_user_data", () => [C.put(C.id, id, "id"), C.wide(userData, "userData")]);
  }
  /** Switches a group on or off. The bodies of one that is off act as if disabled. Every number names a group, which
   * starts switched on. */
  setGroupEnabled(group: number, enabled: boolean): void {
    this.edit("world_set_group_enabled", () => [C.whole(group, "group", 0xffff), C.flag(enabled, "enabled")]);
  }
  /** Finds what touches now. If it fails, the last pairs and contacts stay, and there are no events. */
  detect(options?: T.DetectOptions): void {
    this.edit("world_detect", () => [options === undefined ? 0 : C.put(L.detectOptions, options, "options")]);
  }
  /** The begin events between two sets of categories, each turned so that a is in the first. */
  beginEventsBetween(first: number, second: number): T.TouchEvent[] {
    return scoped(() => C.records(L.event, "world_begin_events_between", this.reading(),
        C.whole(first, "first", 0xffffffff, -0x80000000), C.whole(second, "second", 0xffffffff,
        -0x80000000)) as T.TouchEvent[]);
  }
  /** The end events between two sets of categories, turned likewise. Each of those begins has its end here, even if
   * a body has gone or changed its category. */
  endEventsBetween(first: number, second: number): T.TouchEvent[] {
    return scoped(() => C.records(L.event, "world_end_events_between", this.reading(),
        C.whole(first, "first", 0xffffffff, -0x80000000), C.whole(second, "second", 0xffffffff,
        -0x80000000)) as T.TouchEvent[]);
  }
  /** Brings the queries' index up to date, which the next query would otherwise do. No result depends on it. */
  commit(): void {
    this.edit("world_commit", () => []);
  }
}
