// The late joiner of host.py, which starts it and says how it all works. In your own project, import from "carom".
import { once } from "node:events";
import { connect } from "node:net";

import { Chain, Circle, Snapshot, World, init } from "../../bindings/js/dist/index.js";

await init();

// From here to step(), host.py has the same.
const WALLS = new Chain([-320, -200, 320, -200, 320, 128, -320, 128, -320, -200]);
const [LEFT, RIGHT, UP, FIRE, DIRT] = [1, 2, 4, 8, 16];
const AIM_X = [9, 6, 1, -5, -9, -7, 0, 8],
  AIM_Y = [3, 7, 11, 8, 2, -5, -10, -4];
const SHELL = { category: 2, collidesWith: 1 };

function step(world, inputs) {
  const [ground, bricks, , first, second, ...shells] = world.ids;
  for (const shell of shells) {
    const { position, userData } = world.body(shell);
    world.setPosition(shell, { x: position.x + AIM_X[userData >> 5], y: position.y + AIM_Y[userData >> 5] });
  }
  [first, second].forEach((player, i) => {
    const keys = inputs[i],
      by = { x: 2.5 * (!!(keys & RIGHT) - !!(keys & LEFT)), y: keys & UP ? -3 : 4 };
    const { position } = world.moveAndSlide(player, by);
    world.setPosition(player, position);
    if (keys & FIRE) {
      world.add({ shape: new Circle(1), position, filter: SHELL, bullet: true, stopAtSolid: true, userData: keys });
    }
  });
  world.detect();
  for (const event of world.beginEvents) {
    if (!event.userDataB || !world.has(event.b)) continue;
    const place = world.body(event.b).position;
    if (event.a === ground && event.userDataB & DIRT) world.drawPixels(ground, new Circle(9), place);
    else if (event.a === ground) world.erasePixels(ground, new Circle(9), place);
    else if (event.a === bricks) world.setTile(bricks, 0, event.tile.cell, 0);
    world.remove(event.b);
  }
}

let dice = 7,
  held = 0;
const roll = (sides) => ((dice = Math.imul(dice, 1664525) + 1013904223) >>> 8) % sides;

function nextKeys() {
  if (roll(12) === 0) held = roll(256) & ~FIRE;
  return held | (roll(16) === 0 ? FIRE : 0);
}

const link = connect({ host: "127.0.0.1", port: Number(process.argv[2]), noDelay: true });
await once(link, "connect");
const chunks = link[Symbol.asyncIterator]();
let unread = Buffer.alloc(0);

async function read(count) {
  while (unread.length < count) {
    const { value, done } = await chunks.next();
    if (done) throw new Error("the host has gone");
    unread = Buffer.concat([unread, value]);
  }
  const bytes = unread.subarray(0, count);
  unread = unread.subarray(count);
  return bytes;
}

const welcome = await read(12);
const [frames, lag, length] = [0, 4, 8].map((at) => welcome.readUInt32LE(at));
const world = new World();
world.restore(Snapshot.fromBytes(await read(length), { known: [WALLS] }));

const ours = [],
  theirs = [],
  checksums = [],
  playedWith = [],
  snapshots = [];
let rollbacks = 0;

function advance(frame) {
  snapshots[frame % lag] = world.save(snapshots[frame % lag]);
  checksums[frame] = world.checksum();
  playedWith[frame] = theirs[frame] ?? theirs.at(-1) ?? 0;
  step(world, [playedWith[frame], ours[frame]]);
}

async function receive() {
  const message = await read(9),
    settled = theirs.length - lag;
  if (settled >= 0 && message.readBigUInt64LE(1) !== checksums[settled]) {
    throw new Error(`the worlds differ at frame ${settled}`);
  }
  return theirs.push(message[0]) - 1;
}

for (let now = 0; now < frames + lag; ++now) {
  if (now >= lag) {
    const late = await receive();
    if (theirs[late] !== playedWith[late]) {
      ++rollbacks;
      world.restore(snapshots[late % lag]);
      for (let frame = late; frame < now; ++frame) advance(frame);
    }
  }
  ours.push(nextKeys());
  const message = Buffer.alloc(9, ours[now]);
  message.writeBigUInt64LE(checksums[now - lag] ?? 0n, 1);
  link.write(message);
  advance(now);
}
for (let i = 0; i < lag; ++i) await receive();
link.end();
console.log(`guest (JavaScript): the checksums agreed for ${frames} frames, with ${rollbacks} rollbacks here.`);
