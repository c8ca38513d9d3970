// The swarm's art, drawn here: creatures, rocks, stars, rings, moons and blades, each in several sizes.
import { Mask } from "carom";

import { newPen } from "./marks.js";
import { COLOURS } from "./stage.js";

export const LARGEST = 44;
const SIDES = [12, 14, 17, 20, 23, 27, 32, LARGEST];

export interface Sprite {
  mask: Mask;
  /** Each has a margin of one pixel, where the second has an outline. */
  pictures: [plain: HTMLCanvasElement, touching: HTMLCanvasElement];
}

/** Whether a point of the square from -1 to 1 is solid, given its distance and direction too, and which variant. */
type Figure = (at: { x: number; y: number; radius: number; turn: number }, variant: number) => boolean;

const FIGURES: [string, Figure][] = [
  [
    COLOURS.green,
    ({ x, y }, variant) => {
      const column = Math.floor(Math.abs(x) * 4),
        row = Math.floor(y * 4 + 4);
      if (row === 3) return column !== 1;
      return (column < 3 && row > 1 && row < 6) || Math.sin(column * 12.9 + row * 78.2 + variant * 37.7) > 0;
    },
  ],
  [
    "#9aa7c2",
    ({ radius, turn }, n) => radius < 0.8 + 0.12 * Math.sin(3 * turn + n) + 0.08 * Math.sin(7 * turn + 2 * n),
  ],
  [COLOURS.gold, ({ radius, turn }, n) => radius < 0.7 + 0.3 * Math.sin((4 + (n % 3)) * turn)],
  [COLOURS.amber, ({ radius, turn }, n) => radius < (Math.cos((6 + n) * turn) > 0 ? 1 : 0.8) && radius > 0.35],
  [
    COLOURS.violet,
    ({ x, y, radius }, n) => radius < 1 && Math.hypot(x - 0.55 * Math.cos(n), y - 0.55 * Math.sin(n)) > 0.7,
  ],
  [
    COLOURS.cool,
    ({ x, y }, n) => {
      const along = x * Math.cos(n) + y * Math.sin(n),
        across = Math.abs(y * Math.cos(n) - x * Math.sin(n));
      return across < 0.45 * (1 - along) && along > -0.45 - 0.5 * across && across < 0.7;
    },
  ],
];

function drawSprite(side: number, colour: string, isSolid: (x: number, y: number) => boolean): Sprite {
  const [plain, touching] = [0, 1].map(() => newPen({ width: side + 2, height: side + 2 }));
  plain.fillStyle = colour;
  touching.fillStyle = COLOURS.hot;
  const data = new Uint8Array(4 * side * side);
  for (let row = 0; row < side; ++row) {
    for (let column = 0; column < side; ++column) {
      if (!isSolid((2 * column + 1) / side - 1, (2 * row + 1) / side - 1)) continue;
      data[4 * (row * side + column) + 3] = 255;
      plain.fillRect(column + 1, row + 1, 1, 1);
      touching.fillRect(column, row, 3, 3);
    }
  }
  plain.globalCompositeOperation = "source-atop";
  plain.fillStyle = "#0b0e1838";
  plain.fillRect(0, Math.round(0.6 * side), side + 2, side);
  touching.drawImage(plain.canvas, 0, 0);
  return { mask: new Mask({ data, width: side, height: side }), pictures: [plain.canvas, touching.canvas] };
}

export function drawSprites(): Sprite[] {
  return SIDES.flatMap((side, variant) =>
    FIGURES.map(([colour, figure]) =>
      drawSprite(side, colour, (x, y) => figure({ x, y, radius: Math.hypot(x, y), turn: Math.atan2(y, x) }, variant)),
    ),
  );
}
