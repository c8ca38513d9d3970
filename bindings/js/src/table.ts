import { bytesAt } from "./arrays.js";
import { type AnyCodec, type NumberArray, f32 } from "./codecs.js";

/** Each number in a field, with its place in the record. */
function leavesOf(codec: AnyCodec, offset: number): { codec: AnyCodec; offset: number }[] {
  return codec.fields?.flatMap((field) => leavesOf(field.codec, offset + field.offset)) ?? [{ codec, offset }];
}

/** Many results, in memory of their own. Walk them as objects, or take a field of them all as a typed array. */
export class Table<Row> implements Iterable<Row> {
  readonly #codec: AnyCodec;
  readonly #view: DataView;
  readonly #stride: number;
  readonly length: number;

  /** @internal */
  constructor(codec: AnyCodec, address: number, count: number, stride = codec.size) {
    this.#codec = codec;
    this.#view = new DataView(bytesAt(address, count * stride));
    this.#stride = stride;
    this.length = count;
  }

  /** @internal */
  static of<Row>(codec: AnyCodec, list: { items: number; count: number; stride: number }): Table<Row> {
    return new Table(codec, list.items, list.count, list.stride);
  }

  /** @internal Nothing unless its rows are of that layout. */
  bytesAs(codec: AnyCodec): ArrayBufferLike | undefined {
    return codec === this.#codec ? this.#view.buffer : undefined;
  }

  /** As an array's. */
  at(index: number): Row | undefined {
    const row = Math.trunc(index) + (index < 0 ? this.length : 0);
    return row >= 0 && row < this.length ? this.#codec.read(this.#view, row * this.#stride) : undefined;
  }

  *[Symbol.iterator](): Iterator<Row> {
    for (let i = 0; i < this.length; ++i) yield this.at(i) as Row;
  }

  /** A vector gives its parts in turn, and a tile gives column, row, layer and number. A miss gives zeros. */
  column(name: keyof NonNullable<Row> & string): NumberArray {
    const field = this.#codec.fields?.find((it) => it.name === name);
    if (!field) throw new TypeError(`the table has no column called "${name}"`);
    const leaves = leavesOf(field.codec, field.offset),
      width = leaves.length;
    // Of whole numbers of several types, a signed one holds them all.
    const { array } = (leaves.find(({ codec }) => codec.array === Int32Array) ?? leaves[0]).codec;
    const values = new array!(this.length * width);
    const { length } = this,
      view = this.#view,
      stride = this.#stride;
    leaves.forEach(({ codec, offset }, part) => {
      // A loop that has met only one codec is several times as quick.
      if (codec === f32)
        for (let i = 0; i < length; ++i) values[i * width + part] = f32.read(view, i * stride + offset);
      else for (let i = 0; i < length; ++i) values[i * width + part] = codec.read(view, i * stride + offset);
    });
    return values;
  }
}

/** The answers to many questions. Those of question i run from `starts[i]` up to `starts[i + 1]`. */
export interface Lists<Row> {
  answers: Table<Row>;
  starts: Uint32Array;
}
