// Filters, and the forms that batches of C queries take. `words` are a function's arguments up to where answers go.
import { type Span, bytesAt } from "./arrays.js";
import { type Codec, id, outAll, put, u32 } from "./codecs.js";
import { queryFilter } from "./generated_layouts.js";
import { allocate, call, heap, loaded } from "./runtime.js";
import { type Lists, Table } from "./table.js";
import type { QueryFilter } from "./types.js";

export function putFilter(given: QueryFilter | undefined): number {
  if (given === undefined) return 0;
  const accept = given?.accept;
  if (typeof accept !== "function") return put(queryFilter, given, "filter");
  const fromC = (body: number, userData: number | bigint): boolean => accept(id.read(heap(), body), Number(userData));
  return put(queryFilter, { ...given, accept: fromC }, "filter");
}

export function oneEach<Row>(codec: Codec<Row, never>, count: number, name: string, ...words: number[]): Table<Row> {
  const address = allocate(codec.size * count);
  call(name, ...words, address, codec.size);
  return new Table(codec, address, count);
}

export function yesOrNo(count: number, name: string, ...words: number[]): Uint8Array {
  const address = allocate(count);
  call(name, ...words, address);
  return new Uint8Array(bytesAt(address, count));
}

/** Each question has room for `share` at first, and any that has more is asked again alone. */
export function manyEach<Row>(
  codec: Codec<Row, never>,
  questionSize: number,
  share: number,
  name: string,
  ...[world, questions, count, ...words]: number[]
): Lists<Row> {
  const ask = (first: number, many: number, ...room: number[]): void =>
    call(name, world, first, many, ...words, ...room);
  const { size } = codec,
    shares = allocate(size * share * count),
    totals = allocate(4 * count);
  ask(questions, count, shares, size, share, totals);
  const found: Span[] = [],
    starts = new Uint32Array(count + 1);
  for (let i = 0; i < count; ++i) {
    const total = u32.read(heap(), totals + 4 * i);
    found.push(
      total <= share
        ? [shares + i * share * size, total]
        : outAll(
            size,
            (address, capacity, at) => ask(questions + i * questionSize, 1, address, size, capacity, at),
            total,
          ),
    );
    starts[i + 1] = starts[i] + found[i][1];
  }
  const joined = allocate(size * starts[count]);
  found.forEach(([from, total], i) => loaded().HEAPU8.copyWithin(joined + starts[i] * size, from, from + total * size));
  return { answers: new Table(codec, joined, starts[count]), starts };
}
