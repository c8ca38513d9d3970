import { idsAt, putIds } from "./arrays.js";
import { answer, bool, f32, outAll, put, putAll, record, u32 } from "./codecs.js";
import { BallSimulationCalls } from "./generated_ball_simulation.js";
import * as L from "./generated_layouts.js";
import { Handle } from "./handle.js";
import { allocate, call, scoped } from "./runtime.js";
import { Snapshot, contentsOf, hashFrom, saveInto } from "./snapshot.js";
import { Table } from "./table.js";
import type * as T from "./types.js";
import { World } from "./world.js";
import { checkRoom, putId } from "./world_base.js";

/** Circles that bounce without friction or spin, in time order, so that no speed tunnels. */
export class BallSimulation extends BallSimulationCalls {
  /** What else the balls bounce off. Closing either closes both. */
  readonly scenery: World;

  constructor(settings: T.BallSettings = {}, options: T.WorldOptions = {}) {
    const address = scoped(() =>
      answer(u32, "balls_create", put(L.ballsOptions, settings, "settings"), put(L.worldOptions, options, "options")),
    );
    const handle = new Handle(address, "balls_destroy");
    super({ handle, address });
    this.scenery = new World(undefined, { handle, address: scoped(() => answer(u32, "balls_scenery", address)) });
  }

  get settings(): Required<T.BallSettings> {
    return scoped(() => record(L.ballsOptions, "balls_get_options", this.reading()));
  }

  set settings(settings: T.BallSettings) {
    this.edit("balls_set_options", () => [put(L.ballsOptions, settings, "settings")]);
  }

  /** Of a body of the scenery. */
  restitution(body: T.Id): number {
    return scoped(() => answer(f32, "balls_get_restitution", this.reading(), putId(body)));
  }

  add(added: T.Ball): T.Id {
    return this.addMany([added])[0];
  }

  addMany(balls: readonly T.Ball[]): Float64Array {
    return scoped(() => {
      const given = putAll(L.ball, balls, "balls"),
        count = balls.length,
        ids = allocate(8 * count);
      checkRoom(this.size + count);
      this.edit("balls_add", () => [given, count, ids]);
      return idsAt(ids, count);
    });
  }

  set(id: T.Id, to: T.Ball): void {
    this.edit("balls_set", () => [putId(id), put(L.ball, to, "ball")]);
  }

  remove(id: T.Id): void {
    this.edit("balls_remove", () => [putId(id)]);
  }

  has(id: T.Id): boolean {
    return scoped(() => answer(bool, "balls_contains", this.reading(), putId(id)));
  }

  get size(): number {
    return scoped(() => answer(u32, "balls_ids", this.reading(), 0, 0));
  }

  /** In id order. */
  get ids(): Float64Array {
    return scoped(() => idsAt(...outAll(8, (...room) => call("balls_ids", this.reading(), ...room), this.size)));
  }

  ball(id: T.Id): Required<T.Ball> {
    return this.balls([id]).at(0)!;
  }

  /** By default, all of them. */
  balls(ids: T.Ids = this.ids): Table<Required<T.Ball>> {
    return scoped(() => {
      const [given, count] = putIds(ids, "ids"),
        address = allocate(L.ball.size * count);
      call("balls_get", this.reading(), given, count, address, L.ball.size);
      return new Table(L.ball, address, count);
    });
  }

  /** The last step's, in time order. */
  get hits(): Table<T.BallHit> {
    return scoped(() => Table.of(L.ballHit, answer(L.list, "balls_hits", this.reading())));
  }

  save(snapshot = new Snapshot()): Snapshot {
    return saveInto(snapshot, this, "balls_save");
  }

  restore(snapshot: Snapshot): void {
    this.edit("balls_restore", () => [contentsOf(snapshot).read()]);
  }

  /** A hash of all that save() keeps but the last results, equal on every platform. */
  checksum(): bigint {
    return scoped(() => hashFrom("balls_checksum", this.reading()));
  }
}
