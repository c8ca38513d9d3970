import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";

import * as carom from "../dist/index.js";

await carom.init();

export const project = new URL("../../../", import.meta.url);
export const xy = (x, y) => ({ x, y });
export const xyz = (x, y, z) => ({ x, y, z });
export const origin = xyz(0, 0, 0);
export const near = (value, wanted) => assert(Math.abs(value - wanted) < 0.01, `${value} is not ${wanted}`);
export const tetrahedron = (side) =>
  new carom.Mesh([0, 0, 0, side, 0, 0, 0, side, 0, 0, 0, side], [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3], [10, 11, 12, 13]);

/** Gives a function that rolls a whole number below its argument. */
export function newDice() {
  let state = 1;
  return (sides) => ((state = Math.imul(state, 1664525) + 1013904223) >>> 8) % sides;
}

export const examples = Object.fromEntries(
  ["maps", "scenes"].flatMap((folder) =>
    readdirSync(new URL(`examples/${folder}`, project)).map((name) => [
      `${folder}/${name}`,
      readFileSync(new URL(`examples/${folder}/${name}`, project)),
    ]),
  ),
);
