// Times the npm package against C++ and against check2d. Usage: node_frames.js PATH_OF_carom_frames
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

import { Circle, World, init } from "carom";
import { System } from "check2d";

const COUNT = 100_000;

let dice = 1;
const sixteenths = (range: number): number =>
  (((dice = Math.imul(dice, 1664525) + 1013904223) >>> 8) % (16 * range)) / 16;
const median = (values: number[]): number => [...values].sort((a, b) => a - b)[values.length >> 1];

function timed(work: () => number): [ms: number, pairs: number] {
  const start = performance.now(),
    pairs = work();
  return [performance.now() - start, pairs];
}

await init();
const widths = Float32Array.from({ length: COUNT }, () => Math.round(8 + sixteenths(16)));
const positions = Float32Array.from({ length: 2 * COUNT }, () => sixteenths(8192));
const velocities = positions.map(() => sixteenths(4) - 2);
const advance = (): void => velocities.forEach((velocity, i) => (positions[i] += velocity));

const world = new World();
const ids = world.addMany(Array.from(widths, (width) => ({ shape: new Circle(width / 2) })));

function frame(): number {
  world.setPositions(ids, positions);
  world.detect({ contacts: false, events: false });
  return world.pairs.length / 2;
}

/** Medians of frames taken in turn. */
async function race(rounds: number, peer: () => Promise<number[]> | number[]): Promise<number[]> {
  const ours = [],
    theirs = [];
  for (let round = -2; round < rounds; ++round) {
    advance();
    const [peerMs, peerPairs] = await peer(),
      [ms, pairs] = timed(frame);
    assert.equal(pairs, peerPairs, "both find as many pairs");
    if (round < 0) continue;
    ours.push(ms);
    theirs.push(peerMs);
  }
  return [median(ours), median(theirs)];
}

async function raceNative(program: string): Promise<void> {
  const native = spawn(program, ["circle", String(COUNT)]);
  const lines = createInterface(native.stdout)[Symbol.asyncIterator]();
  native.stdin.write(new Uint8Array(widths.buffer));
  const [ours, theirs] = await race(100, async () => {
    native.stdin.write(new Uint8Array(positions.buffer));
    return (await lines.next()).value.split(" ").map(Number);
  });
  native.stdin.end();
  console.log(
    `circles: Node ${ours.toFixed(2)} ms, C++ ${theirs.toFixed(2)} ms: ${(ours / theirs).toFixed(2)} times as long`,
  );
}

/** Its padding spares a body's move in the tree. */
async function raceCheck2d(padding: number): Promise<void> {
  const system = new System();
  const circles = Array.from(widths, (width, i) =>
    system.createCircle({ x: positions[2 * i], y: positions[2 * i + 1] }, width / 2, { padding }),
  );
  const [ours, theirs] = await race(9, () =>
    timed(() => {
      circles.forEach((circle, i) => circle.setPosition(positions[2 * i], positions[2 * i + 1], false));
      system.update();
      let meetings = 0;
      system.checkAll(() => void ++meetings);
      return meetings / 2;
    }),
  );
  console.log(
    `circles: Carom ${ours.toFixed(2)} ms, check2d with padding ${padding} ${theirs.toFixed(0)} ms: ` +
      `ratio ${(theirs / ours).toFixed(0)}`,
  );
}

await raceNative(process.argv[2]);
for (const padding of [0, 4, 12]) await raceCheck2d(padding);
