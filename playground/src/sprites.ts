// The swarm's art, drawn here.
import { Mask } from "carom";

export const SIDE = 24;

export interface Sprite {
  mask: Mask;
  pictures: HTMLCanvasElement[];
}

/** Whether a point of the square from -1 to 1 is solid, given also its distance and direction from the centre. */
const FIGURES: ((x: number, y: number, radius: number, turn: number) => boolean)[] = [
  (x, y, radius, turn) => radius < 0.78 + 0.24 * Math.sin(-5 * turn),
  (x, y, radius, turn) => radius < (Math.cos(8 * turn) > 0 ? 1 : 0.8) && radius > 0.25,
  (x, y) => Math.abs(x) + Math.abs(y) < 1.1 && Math.hypot(x + 0.2, y + 0.2) > 0.16,
  (x, y, radius) => radius < 1 && Math.hypot(x - 0.55, y + 0.3) > 0.7,
];

/** Each has a picture in each of the colours. */
export function drawSprites(colours: string[]): Sprite[] {
  return FIGURES.map((isSolid) => {
    const pictures = colours.map((colour) => {
      const picture = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
      const pen = picture.getContext("2d")!;
      pen.fillStyle = colour;
      for (let i = 0; i < SIDE * SIDE; ++i) {
        const column = i % SIDE,
          row = Math.floor(i / SIDE);
        const [x, y] = [column, row].map((pixel) => (2 * pixel + 1) / SIDE - 1);
        if (isSolid(x, y, Math.hypot(x, y), Math.atan2(y, x))) pen.fillRect(column, row, 1, 1);
      }
      return picture;
    });
    return { mask: new Mask(pictures[0].getContext("2d")!.getImageData(0, 0, SIDE, SIDE)), pictures };
  });
}
