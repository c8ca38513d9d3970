// What 2D and 3D worlds share that differs only in its types.
import { type Span, idsAt, putFloats, putIds, sized } from "./arrays.js";
import { type AnyCodec, answer, bool, out, put, putAll, real, record, u32, whole } from "./codecs.js";
import type { Home } from "./handle.js";
import { putCharacter } from "./mover.js";
import { manyEach, oneEach, putFilter } from "./questions.js";
import { allocate, call, defer, heap, invoke, scoped } from "./runtime.js";
import { type Lists, Table } from "./table.js";
import type * as T from "./types.js";
import { WorldBase, checkRoom, putId } from "./world_base.js";

export interface NearestOptions {
  count?: number;
  maxDistance?: number;
  filter?: T.QueryFilter;
}

/** The types of each dimension. */
interface Types {
  2: { vec: T.Vec2; body: T.Body; contact: T.Contact; hit: T.Hit; part: T.Part; neighbour: T.Neighbour };
  3: { vec: T.Vec3; body: T.Body3; contact: T.Contact3; hit: T.Hit3; part: T.Part3; neighbour: T.Neighbour3 };
}

/** @internal */
export interface Layouts extends Record<
  "vec" | "bounds" | "body" | "contact" | "hit" | "placed" | "neighbour",
  AnyCodec
> {
  /** What follows "world" and "shape" in the names of C functions. */
  three: "" | "3";
}

export abstract class SpatialWorld<N extends 2 | 3, K extends Types[N] = Types[N]> extends WorldBase {
  /** @internal */
  constructor(
    home: Home,
    /** @internal */ readonly layouts: Layouts,
  ) {
    super(home);
  }

  #named(call: string): string {
    return `world${this.layouts.three}_${call}`;
  }

  add(body: K["body"]): T.Id {
    return this.addMany([body])[0];
  }

  addMany(bodies: readonly K["body"][]): Float64Array {
    return scoped(() => {
      const given = putAll(this.layouts.body, bodies, "bodies"),
        count = bodies.length,
        ids = allocate(8 * count);
      checkRoom(this.size + count);
      this.edit(this.#named("add"), () => [given, count, ids]);
      return idsAt(ids, count);
    });
  }

  /** The body as it is now. */
  body(id: T.Id): Required<K["body"]> {
    const { body, three } = this.layouts;
    return scoped(() => {
      const address = allocate(body.size);
      const shape = out(u32, (at) => call(this.#named("get_body"), this.reading(), putId(id), address, body.size, at));
      defer(() => invoke(`shape${three}_destroy`, shape));
      return body.read(heap(), address);
    });
  }

  get activeRegion(): T.Bounds<K["vec"]> | null {
    const info = this.info();
    return this.layouts.three ? info.activeRegion3 : info.activeRegion;
  }

  set activeRegion(region: T.Bounds<K["vec"]> | null) {
    this.edit(this.#named("set_active_region"), () => [
      region === null ? 0 : put(this.layouts.bounds, region, "region"),
    ]);
  }

  get contacts(): Table<K["contact"]> {
    return Table.of(this.layouts.contact, this.results().contacts);
  }

  /** Nearest first. By default, one at any distance. */
  findNearest(point: K["vec"], options?: NearestOptions): K["neighbour"][] {
    return [...this.#findNearest(() => [put(this.layouts.vec, point, "point"), 1], options).answers];
  }

  findNearestMany(points: T.Floats, options?: NearestOptions): Lists<K["neighbour"]> {
    return this.#findNearest(() => putFloats(points, this.layouts.vec.size / 4, "points"), options);
  }

  #findNearest(
    points: () => Span,
    { count = 1, maxDistance = 1e18, filter }: NearestOptions = {},
  ): Lists<K["neighbour"]> {
    const { neighbour, vec } = this.layouts,
      share = Math.min(whole(count, "count"), this.size);
    return scoped(() =>
      manyEach(
        neighbour,
        vec.size,
        share,
        this.#named("find_nearest"),
        this.reading(),
        ...points(),
        real(maxDistance, "maxDistance"),
        putFilter(filter),
      ),
    );
  }

  /** Whether a character, or that body, would have room with this shape and pose. */
  fits(part: K["part"], body: T.Id = 0, filter?: T.QueryFilter): boolean {
    const { placed, three } = this.layouts;
    return scoped(() =>
      answer(bool, `fits${three}`, this.reading(), putId(body, "body"), put(placed, part, "part"), putFilter(filter)),
    );
  }

  /** A position nearby at which a body, or a shape that is not in the world, overlaps nothing that blocks. */
  pushOut(character: T.Id | K["part"], filter?: T.QueryFilter): { position: K["vec"]; isClear: boolean } {
    const { placed, three, vec } = this.layouts;
    return scoped(() => {
      const given = [this.reading(), ...putCharacter(placed, character), putFilter(filter)],
        position = allocate(vec.size);
      const isClear = answer(bool, `push_out${three}`, ...given, position);
      return { position: vec.read(heap(), position), isClear };
    });
  }

  timeOfImpact(a: T.Id, byA: K["vec"], b: T.Id, byB: K["vec"]): K["hit"] | null {
    const { hit, vec } = this.layouts;
    return scoped(() =>
      record(
        hit,
        this.#named("times_of_impact"),
        this.reading(),
        putIds([a, b], "pair")[0],
        putAll(vec, [byA, byB], "by"),
        1,
      ),
    );
  }

  /** Two ids and two moves for each pair. */
  timesOfImpact(pairs: T.Ids, moves: T.Floats): Table<K["hit"] | null> {
    const { hit, vec } = this.layouts;
    return scoped(() => {
      const [first, count] = putIds(pairs, "pairs", 2),
        by = sized(putFloats(moves, vec.size / 2, "moves"), count, "moves");
      return oneEach(hit, count, this.#named("times_of_impact"), this.reading(), first, by, count);
    });
  }
}
