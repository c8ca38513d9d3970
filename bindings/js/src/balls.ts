import { idsAt, putIds } from "./arrays.js";
import { answer, bool, f32, i32, outAll, put, putAll, real, record, settings, u32, u53 } from "./codecs.js";
import { Handle } from "./handle.js";
import * as L from "./layouts.js";
import { allocate, call, scoped } from "./runtime.js";
import { Snapshot, handleOf } from "./snapshot.js";
import { Table } from "./table.js";
import type * as T from "./types.js";
import { World } from "./world.js";
import { checkRoom, putId } from "./world_base.js";

const ball = settings<Required<T.Ball>, T.Ball>("ball", {
  radius: f32,
  userData: u53,
  position: L.vec2,
  velocity: L.vec2,
  mass: f32,
  restitution: f32,
  filter: L.filter,
});
const ballSettings = settings<Required<T.BallSettings>, T.BallSettings>("balls_options", {
  gravity: L.vec2,
  collisionBudget: i32,
  bounds: L.optional(L.bounds, 4),
  _bounds: L.bounds,
});

/** Circles that bounce without friction or spin, in time order, so that no speed tunnels. */
export class BallSimulation {
  /** @internal */
  readonly handle: Handle;
  /** What else the balls bounce off. Closing either closes both. */
  readonly scenery: World;

  constructor(settings: T.BallSettings = {}, options: T.WorldOptions = {}) {
    const address = scoped(() =>
      answer(u32, "balls_create", put(ballSettings, settings, "settings"), put(L.worldOptions, options, "options")),
    );
    const handle = (this.handle = new Handle(address, "balls_destroy"));
    this.scenery = new World(undefined, { handle, address: scoped(() => answer(u32, "balls_scenery", address)) });
  }

  #edit(name: string, describe: () => number[]): void {
    scoped(() => {
      const words = describe();
      call(name, this.handle.write(), ...words);
    });
  }

  /** Frees its memory now, and not whenever it is collected. */
  close(): void {
    this.handle.close();
  }

  get settings(): Required<T.BallSettings> {
    return scoped(() => record(ballSettings, "balls_get_options", this.handle.read()));
  }

  set settings(settings: T.BallSettings) {
    this.#edit("balls_set_options", () => [put(ballSettings, settings, "settings")]);
  }

  /** Of a body of the scenery. */
  restitution(body: T.Id): number {
    return scoped(() => answer(f32, "balls_get_restitution", this.handle.read(), putId(body)));
  }

  setRestitution(body: T.Id, restitution: number): void {
    this.#edit("balls_set_restitution", () => [putId(body), real(restitution, "restitution")]);
  }

  add(added: T.Ball): T.Id {
    return this.addMany([added])[0];
  }

  addMany(balls: readonly T.Ball[]): Float64Array {
    return scoped(() => {
      const given = putAll(ball, balls, "balls"),
        count = balls.length,
        ids = allocate(8 * count);
      checkRoom(this.size + count);
      this.#edit("balls_add", () => [given, count, ids]);
      return idsAt(ids, count);
    });
  }

  set(id: T.Id, to: T.Ball): void {
    this.#edit("balls_set", () => [putId(id), put(ball, to, "ball")]);
  }

  remove(id: T.Id): void {
    this.#edit("balls_remove", () => [putId(id)]);
  }

  has(id: T.Id): boolean {
    return scoped(() => answer(bool, "balls_contains", this.handle.read(), putId(id)));
  }

  get size(): number {
    return scoped(() => answer(u32, "balls_ids", this.handle.read(), 0, 0));
  }

  /** In id order. */
  get ids(): Float64Array {
    return scoped(() => idsAt(...outAll(8, (...room) => call("balls_ids", this.handle.read(), ...room), this.size)));
  }

  ball(id: T.Id): Required<T.Ball> {
    return this.balls([id]).at(0)!;
  }

  /** By default, all of them. */
  balls(ids: T.Ids = this.ids): Table<Required<T.Ball>> {
    return scoped(() => {
      const [given, count] = putIds(ids, "ids"),
        address = allocate(ball.size * count);
      call("balls_get", this.handle.read(), given, count, address, ball.size);
      return new Table(ball, address, count);
    });
  }

  step(duration: number): void {
    this.#edit("balls_step", () => [real(duration, "duration")]);
  }

  /** The last step's, in time order. */
  get hits(): Table<T.BallHit> {
    return scoped(() => Table.of(L.ballHit, answer(L.list, "balls_hits", this.handle.read())));
  }

  save(snapshot = new Snapshot()): Snapshot {
    scoped(() => call("balls_save", this.handle.read(), handleOf(snapshot).write()));
    return snapshot;
  }

  restore(snapshot: Snapshot): void {
    this.#edit("balls_restore", () => [handleOf(snapshot).read()]);
  }
}
