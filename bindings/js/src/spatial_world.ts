// What 2D and 3D worlds share that differs only in its types.
import { type Span, idsAt, putFloats, putIds, sized } from "./arrays.js";
import { type AnyCodec, out, put, putAll, record, records, u32 } from "./codecs.js";
import { putFilter } from "./layouts.js";
import { type Ask, manyEach, oneEach, yesOrNo } from "./questions.js";
import { allocate, call, defer, heap, invoke, scoped } from "./runtime.js";
import { type Lists, Table } from "./table.js";
import type { Bounds, Floats, Id, Ids, QueryFilter } from "./types.js";
import { type Home, WorldBase, checkRoom, putId } from "./world_base.js";

export type Kinds = Record<"vec" | "pose" | "shape" | "part" | "contact" | "overlap" | "hit", unknown> & {
  body: object;
};

/** @internal */
export interface Layouts extends Record<
  "vec" | "bounds" | "shape" | "part" | "body" | "contact" | "overlap" | "hit",
  AnyCodec
> {
  axes: number;
  /** Of the C functions' names. */
  prefix: string;
  shapeDestroyer: string;
  place(shape: never, pose: never, name: string): number;
}

export abstract class SpatialWorld<K extends Kinds> extends WorldBase {
  /** @internal */
  constructor(
    home: Home,
    /** @internal */ readonly kinds: Layouts,
  ) {
    super(home);
  }

  /** Binds a C query to this world and a filter. @internal */
  asking(name: string, filter: QueryFilter | undefined, ...afterCount: number[]): Ask {
    const only = putFilter(filter),
      world = this.reading(),
      whole = `${this.kinds.prefix}_${name}`;
    return (questions, count, ...room) => call(whole, world, questions, count, ...afterCount, only, ...room);
  }

  /** @internal */
  putRay(from: K["vec"], to: K["vec"]): Span {
    return [putAll(this.kinds.vec, [from, to], "ray"), 1];
  }

  add(body: K["body"]): Id {
    return this.addMany([body])[0];
  }

  addMany(bodies: readonly K["body"][]): Float64Array {
    return scoped(() => {
      const given = putAll(this.kinds.body, bodies, "bodies"),
        count = bodies.length,
        ids = allocate(8 * count);
      checkRoom(this.size + count);
      this.edit(`${this.kinds.prefix}_add`, () => [given, count, ids]);
      return idsAt(ids, count);
    });
  }

  /** The body as it is now. */
  body(id: Id): Required<K["body"]> {
    const { body, prefix, shapeDestroyer } = this.kinds;
    return scoped(() => {
      const address = allocate(body.size);
      const shape = out(u32, (at) => call(`${prefix}_get_body`, this.reading(), putId(id), address, body.size, at));
      defer(() => invoke(shapeDestroyer, shape));
      return body.read(heap(), address);
    });
  }

  /** For the C calls that take ids and so many floats for each. @internal */
  setEach(name: string, ids: Ids, values: Floats, width: number): void {
    this.edit(`${this.kinds.prefix}_set_${name}`, () => {
      const [address, count] = putIds(ids, "ids");
      return [address, sized(putFloats(values, width, name), count, name), count];
    });
  }

  /** @internal */
  setOne(name: string, id: Id, codec: AnyCodec, value: unknown): void {
    this.edit(`${this.kinds.prefix}_set_${name}s`, () => [putId(id), put(codec, value, name), 1]);
  }

  setPosition(id: Id, position: K["vec"]): void {
    this.setOne("position", id, this.kinds.vec, position);
  }

  setPositions(ids: Ids, positions: Floats): void {
    this.setEach("positions", ids, positions, this.kinds.axes);
  }

  setShape(id: Id, shape: K["shape"]): void {
    this.setOne("shape", id, this.kinds.shape, shape);
  }

  setShapes(ids: Ids, shapes: readonly K["shape"][]): void {
    this.edit(`${this.kinds.prefix}_set_shapes`, () => {
      const [address, count] = putIds(ids, "ids");
      return [address, sized([putAll(this.kinds.shape, shapes, "shapes"), shapes.length], count, "shapes"), count];
    });
  }

  get contacts(): Table<K["contact"]> {
    return Table.of(this.kinds.contact, this.results().contacts);
  }

  /** One body's contacts, turned so that it is `a`. */
  contactsOf(id: Id): K["contact"][] {
    return scoped(() => records(this.kinds.contact, `${this.kinds.prefix}_contacts_of`, this.reading(), putId(id)));
  }

  #find(name: string, size: number, describe: () => Span, filter?: QueryFilter): Lists<K["overlap"]> {
    return scoped(() => manyEach(this.kinds.overlap, describe(), size, this.asking(name, filter)));
  }

  findAt(point: K["vec"], filter?: QueryFilter): K["overlap"][] {
    return [...this.#find("find_at", 0, () => [put(this.kinds.vec, point, "point"), 1], filter).answers];
  }

  findAtMany(points: Floats, filter?: QueryFilter): Lists<K["overlap"]> {
    return this.#find("find_at", this.kinds.vec.size, () => putFloats(points, this.kinds.axes, "points"), filter);
  }

  findIn(region: Bounds<K["vec"]>, filter?: QueryFilter): K["overlap"][] {
    return [...this.#find("find_in", 0, () => [put(this.kinds.bounds, region, "region"), 1], filter).answers];
  }

  /** Each region is its least corner and then its greatest. */
  findInMany(regions: Floats, filter?: QueryFilter): Lists<K["overlap"]> {
    const { bounds, axes } = this.kinds;
    return this.#find("find_in", bounds.size, () => putFloats(regions, 2 * axes, "regions"), filter);
  }

  findTouching(shape: K["shape"], pose: K["pose"], filter?: QueryFilter): K["overlap"][] {
    const describe = (): Span => [this.kinds.place(shape as never, pose as never, "shape"), 1];
    return [...this.#find("find_touching", 0, describe, filter).answers];
  }

  findTouchingMany(shapes: readonly K["part"][], filter?: QueryFilter): Lists<K["overlap"]> {
    const { part } = this.kinds;
    return this.#find("find_touching", part.size, () => [putAll(part, shapes, "shapes"), shapes.length], filter);
  }

  castRay(from: K["vec"], to: K["vec"], filter?: QueryFilter): K["hit"] | null {
    return scoped(() =>
      out(this.kinds.hit, (...room) => this.asking("cast_rays", filter)(...this.putRay(from, to), ...room)),
    );
  }

  castRayAny(from: K["vec"], to: K["vec"], filter?: QueryFilter): boolean {
    return scoped(() => yesOrNo(this.putRay(from, to), this.asking("cast_rays_any", filter))[0] === 1);
  }

  castRayAll(from: K["vec"], to: K["vec"], filter?: QueryFilter): K["hit"][] {
    const ask = (): Lists<K["hit"]> =>
      manyEach(this.kinds.hit, this.putRay(from, to), 0, this.asking("cast_rays_all", filter));
    return [...scoped(ask).answers];
  }

  /** Each ray is its start and then its end. */
  castRays(rays: Floats, filter?: QueryFilter): Table<K["hit"] | null> {
    return scoped(() => oneEach(this.kinds.hit, this.#putRays(rays), this.asking("cast_rays", filter)));
  }

  castRaysAny(rays: Floats, filter?: QueryFilter): Uint8Array {
    return scoped(() => yesOrNo(this.#putRays(rays), this.asking("cast_rays_any", filter)));
  }

  castRaysAll(rays: Floats, filter?: QueryFilter): Lists<K["hit"]> {
    const { hit, bounds } = this.kinds;
    return scoped(() => manyEach(hit, this.#putRays(rays), bounds.size, this.asking("cast_rays_all", filter)));
  }

  #putRays(rays: Floats): Span {
    return putFloats(rays, 2 * this.kinds.axes, "rays");
  }

  sweep(shape: K["shape"], pose: K["pose"], by: K["vec"], filter?: QueryFilter): K["hit"] | null {
    const { hit, prefix, place, vec } = this.kinds;
    return scoped(() =>
      record(
        hit,
        `${prefix}_sweep`,
        this.reading(),
        place(shape as never, pose as never, "shape"),
        put(vec, by, "by"),
        1,
        putFilter(filter),
      ),
    );
  }

  sweepBody(id: Id, by: K["vec"], filter?: QueryFilter): K["hit"] | null {
    const { hit, prefix, vec } = this.kinds;
    return scoped(() =>
      record(hit, `${prefix}_sweep_body`, this.reading(), putId(id), put(vec, by, "by"), putFilter(filter)),
    );
  }

  sweepMany(shapes: readonly K["part"][], moves: Floats, filter?: QueryFilter): Table<K["hit"] | null> {
    const { hit, prefix, part, axes } = this.kinds;
    return scoped(() =>
      oneEach(hit, [putAll(part, shapes, "shapes"), shapes.length], (placed, count, ...room) =>
        call(
          `${prefix}_sweep`,
          this.reading(),
          placed,
          sized(putFloats(moves, axes, "moves"), count, "moves"),
          count,
          putFilter(filter),
          ...room,
        ),
      ),
    );
  }
}
