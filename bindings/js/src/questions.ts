// The forms that batches of C queries take. `ask` is given the questions and the filter, and then where answers go.
import { type Span, bytesAt } from "./arrays.js";
import { type AnyCodec, outAll, u32 } from "./codecs.js";
import { allocate, heap, loaded } from "./runtime.js";
import { type Lists, Table } from "./table.js";

export type Ask = (questions: number, count: number, ...room: number[]) => void;

export function oneEach<Row>(codec: AnyCodec, [questions, count]: Span, ask: Ask): Table<Row> {
  const address = allocate(codec.size * count);
  ask(questions, count, address, codec.size);
  return new Table(codec, address, count);
}

export function yesOrNo([questions, count]: Span, ask: Ask): Uint8Array {
  const address = allocate(count);
  ask(questions, count, address);
  return new Uint8Array(bytesAt(address, count));
}

/** Each question has room for `share` at first, and any that has more is asked again alone. */
export function manyEach<Row>(
  codec: AnyCodec,
  [questions, count]: Span,
  questionSize: number,
  ask: Ask,
  share = count > 1 ? 4 : 16,
): Lists<Row> {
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
