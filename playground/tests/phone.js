// The page and its scenes, with fingers.
import assert from "node:assert/strict";

import { shapesOnScreen } from "./desktop.js";
import { PHONE, number, numbers } from "./page.js";
import { choose, example, file } from "./files.js";

async function spread(visitor) {
  const [x, y] = await visitor.at(0.5, 0.12);
  return visitor.touching([
    [[x - 30, y]],
    [
      [x + 30, y],
      [x + 90, y],
    ],
  ]);
}

export function testPhone(test) {
  test("shapes: one finger drags, and two turn a shape or zoom", async (visitor, page) => {
    assert.match(await page.innerText("#bar"), /collision/);
    const on = await shapesOnScreen(visitor, (at) => visitor.touching([[at]], () => visitor.look())),
      [x, y] = on(290, 100);
    assert.equal((await visitor.touching([[on(290, 50), [x, y]]])).Chosen, "gem");
    const twisted = await visitor.touching([
      [[x, y]],
      [
        [x - 60, y],
        [x, y - 60],
      ],
    ]);
    assert.equal(numbers(twisted.At)[2], 90);
    assert.equal(numbers((await visitor.holdingButtons(["turn left"])).At)[2], 75);
    await visitor.screenshot("phone turned");
    assert.equal((await spread(visitor)).Zoom, "200%");
  });

  test("swarm: the lens follows a finger", async (visitor) => {
    await visitor.go("swarm");
    assert.equal((await visitor.holdingButtons(["fewer"])).Sprites, "10,000");
    assert.equal((await spread(visitor)).Zoom, "200%");
    assert.equal(
      number((await visitor.touching([[await visitor.at(0.2, 0.5), await visitor.at(0.5, 0.5)]])).Lens),
      195,
    );
  });

  test("balls: gravity has a button", async (visitor) => {
    await visitor.go("balls");
    assert.equal((await visitor.holdingButtons(["gravity"])).Gravity, "off");
    await visitor.touching([[await visitor.at(0.5, 0.4)]], () => visitor.until((it) => number(it.Balls) > 810));
  });

  test("terrain: a finger digs, and a pinch does not", async (visitor) => {
    const first = await visitor.go("terrain"),
      zoomed = await spread(visitor);
    assert.deepEqual([zoomed.Zoom, zoomed["Solid pixels"]], ["200%", first["Solid pixels"]]);
    await visitor.starting(() => visitor.click("#reset"));
    await visitor.touching([[await visitor.at(0.6, 0.405), await visitor.at(0.66, 0.405)]]);
    await visitor.until((it) => it["Pieces fallen"] === "1");
  });

  test("walk: the pad walks, and a drag looks round", async (visitor) => {
    const first = await visitor.go("walk");
    await visitor.holdingButtons(["up", "jump"], () =>
      visitor.until((it) => number(it.Position) > -8 && numbers(it.Position)[1] > 0.5, { ticks: 6 }),
    );
    const { Camera } = await visitor.touching([[await visitor.at(0.5, 0.3), await visitor.at(0.6, 0.3)]]);
    assert(number(Camera) < number(first.Camera));
  });

  test("range: a tap shoots, and a pinch comes closer", async (visitor) => {
    const first = await visitor.go("range"),
      closer = await spread(visitor);
    assert(numbers(closer.Camera)[1] < numbers(first.Camera)[1] && closer.Hit === "no shot yet");
    assert.match((await visitor.touching([[await visitor.at(0.53, 0.45)]])).Hit, /dummy/);
  });

  test("platformer: it can be played with two thumbs", async (visitor) => {
    await visitor.go("platformer");
    await visitor.holdingButtons(["right"], () => visitor.until((it) => number(it.Score) > 0));
    await visitor.holdingButtons(["right", "jump"], () =>
      visitor.until((it) => number(it.Position) > 100 && numbers(it.Position)[1] < 130),
    );
    const { Position } = await visitor.until((it) => it.Touching === "the floor");
    assert.equal((await visitor.look(6)).Position, Position, "a finger that lifts lets go");
  });

  test("landscape: the scene has most of the screen", async (visitor, page) => {
    await page.setViewportSize({ width: 750, height: 340 });
    await visitor.go("platformer");
    const { width, height } = await visitor.box();
    assert(width > 500 && height > 280);
    await visitor.holdingButtons(["right"], () => visitor.until((it) => number(it.Score) > 0));
  });

  test("files: a long list of names leaves the canvas as it is, and a map can be ticked and walked", async (visitor, page) => {
    await page.setViewportSize(PHONE.viewport);
    const before = await visitor.box(),
      ship = example("scenes/ship.png").buffer;
    await choose(visitor, ...Array.from({ length: 60 }, (_, i) => file(`${"a_long_name_".repeat(8)}${i}.png`, ship)));
    await choose(visitor, ...["level.tmx", "tiles.tsx", "tiles.png"].map((name) => example(`maps/${name}`)));
    await visitor.click("#dropped summary");
    await page.waitForSelector("#dropped li");
    assert.deepEqual(await visitor.box(), before);
    await visitor.holdingButtons(["right"], () => visitor.until((it) => number(it.Position) > 60));
    await visitor.click("#options label:has-text('Walls') input");
    await page.waitForSelector("#options label:has-text('Walls') input:not(:checked)");
    await visitor.until((it) => number(it.Solid) < 30);
  });

  test("menu: it says how to install, and links to the manual", async (visitor, page) => {
    await visitor.click("#open-menu");
    await page.waitForSelector("#about");
    assert((await page.isVisible("#install summary")) && (await page.isVisible("aside a:text('Manual')")));
  });
}
