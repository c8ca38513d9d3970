// What tests make, with nothing of Node's.
import { Mesh } from "carom";

export const xy = (x, y) => ({ x, y });
export const xyz = (x, y, z) => ({ x, y, z });
export const tetrahedron = (side) =>
  new Mesh([0, 0, 0, side, 0, 0, 0, side, 0, 0, 0, side], [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3], [10, 11, 12, 13]);

/** Gives a function that rolls a whole number below its argument. */
export function newDice() {
  let state = 1;
  return (sides) => ((state = Math.imul(state, 1664525) + 1013904223) >>> 8) % sides;
}
