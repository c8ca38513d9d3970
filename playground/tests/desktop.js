// The page and its scenes, with a mouse and keys.
import assert from "node:assert/strict";

import { DESKTOP, number, numbers } from "./page.js";

/** Gives where a point of the Shapes scene is on the screen. */
export async function shapesOnScreen(visitor, pointAt) {
  const { x, y, width, height } = await visitor.box(),
    places = [];
  for (const share of [0.25, 0.5]) {
    const at = [x + share * width, y + share * height];
    places.push(numbers((await pointAt(at)).Pointer));
  }
  const scale = width / 4 / (places[1][0] - places[0][0]);
  return (across, down) => [
    x + width / 4 + (across - places[0][0]) * scale,
    y + height / 4 + (down - places[0][1]) * scale,
  ];
}

export function testDesktop(test) {
  test("page: it says what Carom is and how to install it, and its links lead to the manual", async (visitor, page) => {
    assert.match(await page.innerText("aside"), /Collision detection/);
    await visitor.click("#install summary");
    const languages = await page.locator("#install a:visible:has(+ pre)").allInnerTexts();
    assert.deepEqual(languages, ["C++", "C", "C#", "Python", "JavaScript", "Lua"]);
    for (const link of await page.$$eval("aside a:not(nav a)", (links) => links.map(({ href }) => href))) {
      assert((await page.request.get(link)).ok(), link);
    }
    await visitor.click("#install summary");
  });

  test("retry: a scene that failed to load can be tried again, by the button or by its link", async (visitor, page) => {
    for (const again of ["#retry", 'a[href="#range"]']) {
      await visitor.go("shapes");
      await page.route("**/dummy.obj", (route) => route.abort(), { times: 1 });
      assert.equal((await visitor.starting(() => visitor.click('a[href="#range"]'))).Bodies, "12");
      assert.match(await visitor.error(), /dummy\.obj/);
      const place = await visitor.middleOf(again);
      await page.mouse.click(...place);
      await page.waitForSelector("#title:has-text('Range')");
      assert.equal(await visitor.error(), "");
    }
  });

  const seen = new Set();
  const scene = (title, play) =>
    test(title, async (visitor, page) => {
      const first = await visitor.go(title.split(":")[0]);
      for (const text of [await page.title(), await page.innerText("#code"), await page.innerText("#legend")]) {
        assert(text.length > 10 && !seen.has(text), `each scene has its own, unlike ${text}`);
        seen.add(text);
      }
      await play(visitor, page, first);
    });

  scene("swarm: the default frame, whose lens and count answer", async (visitor, page, first) => {
    assert(first.Sprites === "25,000" && number(first.Contacts) > 2000);
    const next = await visitor.look();
    assert(number(next["Just begun"]) > 0 && number(next["Just begun"]) < number(next.Contacts));
    assert.equal((await visitor.key("f")).Sprites, "10,000");
    await page.mouse.move(...(await visitor.at(0.4, 0.5)));
    await page.mouse.wheel(0, -200);
    const { Lens } = await visitor.until((it) => number(it.Zoom) > 100);
    assert(numbers(Lens)[0] === 400 && numbers((await visitor.key("ArrowRight")).Lens)[0] > 400);
  });

  scene(
    "shapes: the shape on top is the one that moves, and it turns about its middle",
    async (visitor, page, first) => {
      const on = await shapesOnScreen(visitor, (at) => page.mouse.move(...at).then(() => visitor.look())),
        angleOf = ({ At }) => numbers(At)[2];
      const knight = await visitor.drag(on(82, 150), on(82, 140));
      assert(knight.Chosen === "knight" && knight.Touches.includes("door"));
      const gem = await visitor.drag(on(290, 50), on(146, 132), () => page.keyboard.press("e"));
      assert(gem.Chosen === "gem" && angleOf(gem) === 15 && gem.Touches.includes("crate"));

      await page.mouse.click(...on(100, 50));
      const laser = await visitor.look();
      await page.mouse.wheel(0, 200);
      const turned = await visitor.until((it) => it.At.endsWith("30°"));
      assert.deepEqual([turned.Chosen, ...numbers(turned.At)], ["laser", ...numbers(laser.At).slice(0, 2), 30]);

      const bucket = await visitor.drag(on(304, 130), on(304, 136));
      assert(bucket.Chosen === "bucket" && bucket.Touches.includes("ground"), "a static shape shows its contacts");
      assert(numbers((await visitor.key("ArrowLeft")).At)[0] < numbers(bucket.At)[0]);
      assert.equal((await visitor.key("n")).Chosen, "door");
      assert(number((await visitor.key("+")).Zoom) > 100);

      const reset = await visitor.starting(() => visitor.click("#reset"));
      assert.deepEqual([reset.Contacts, reset.Zoom, reset.Chosen], [first.Contacts, "100%", "nothing"]);
      await visitor.drag(on(290, 50), on(222, 92));
    },
  );

  scene("balls: they settle, and pour and shake", async (visitor, page) => {
    await visitor.until((it) => number(it.Moving) > 500);
    await visitor.until((it) => number(it.Moving) < 40, { frames: 600 });
    const top = await visitor.at(0.5, 0.1);
    await visitor.drag(top, top, () => visitor.until((it) => number(it.Balls) > 820));
    assert(number((await visitor.key("Space")).Moving) > 500);
    assert.equal((await visitor.key("g")).Gravity, "off");
    assert.equal((await visitor.starting(() => page.keyboard.press("r"))).Balls, "800");
    await visitor.until((it) => number(it["Bounces a step"]) > 400);
  });

  scene("platformer: the plank, the crusher and the lift, with keys that outlive a click", async (visitor) => {
    const runTo = (x) =>
      visitor.holding(["ArrowRight"], () => visitor.until((it, x) => number(it.Position) >= x, { given: x }));
    for (const elsewhere of ["#about", "#zoom-in", "#zoom-out"]) await visitor.click(elsewhere);
    assert(number((await runTo(340)).Score) > 0);
    await visitor.until((it) => it.Position.endsWith(", 169"));
    await visitor.holding(["Space", "d"], () => visitor.until((it) => number(it.Position) > 372));
    await visitor.until((it) => it.Touching === "a plank");
    await visitor.holding(["ArrowDown"], () => visitor.until((it) => it.Touching === "the floor"));
    assert.equal((await visitor.look()).Zoom, "100%", "space did not press the button that was clicked");

    await runTo(458);
    await visitor.until((it) => it.Crushes === "1");
    await runTo(600);
    await visitor.until((it) => it.Touching === "the lift" && numbers(it.Position)[1] < 130);
    await visitor.screenshot("desktop lift");
    await visitor.until((it) => it.Position.endsWith(", 105"));
    await visitor.holding(["ArrowRight"], () => visitor.until((it) => it.Flag === "reached!"));
  });

  scene("terrain: a boulder that is cut loose falls, and the light follows", async (visitor, page, first) => {
    const { x, y, width, height } = await visitor.box(),
      scale = Math.min(width / 720, height / 400);
    const on = (across, down) => [x + width / 2 + (across - 360) * scale, y + height / 2 + (down - 200) * scale];
    await visitor.drag(on(430, 110), on(470, 110));
    const landed = await visitor.until((it) => it["Pieces fallen"] === "1"),
      dug = number(first["Solid pixels"]) - number(landed["Solid pixels"]);
    assert(dug > 100 && dug < 400, `only the stalk is gone, not ${dug} pixels`);
    assert.notEqual(landed["Its corners"], first["Its corners"]);
    assert.equal((await visitor.drag(on(360, 190), on(150, 100))).Lamp, "150, 100");
    await visitor.key("Space");
    await visitor.until((it) => it["Pieces fallen"] === "2");
    await visitor.holding(["ArrowRight", "ArrowDown"], () => visitor.until((it) => number(it.Lamp) > 230));
  });

  scene("walk: up the stairs and the lift to the goal", async (visitor, page) => {
    const quick = { ticks: 6 },
      [x, y] = await visitor.at(0.5, 0.5);
    assert.match((await visitor.drag([x, y], [x + 48, y])).Camera, /^-90°/);
    // With no GPU, its frames cost by their pixels.
    await page.setViewportSize({ width: 240, height: 160 });
    await visitor.until((it) => it.Touching === "the floor");
    await visitor.key("Space");
    await visitor.until((it) => numbers(it.Position)[1] > 1, quick);
    const terrace = await visitor.holding(["w"], () => visitor.until((it) => number(it.Position) > 2.5, quick));
    assert.equal(numbers(terrace.Position)[1], 2);
    await visitor.until((it) => it.Lift === "down", quick);
    await visitor.holding(["w"], () => visitor.until((it) => it.Touching === "the lift", quick));
    await visitor.holding(["w"], () => visitor.until((it) => it.Goal === "reached!", quick));
    await page.setViewportSize(DESKTOP.viewport);
    await page.mouse.move(x, y);
    await page.mouse.wheel(0, 200);
    await visitor.until((it) => !it.Camera.includes(" 9 away"));
    assert.doesNotMatch((await visitor.key("q")).Camera, /^-90°/);
  });

  scene("range: shots say what they hit", async (visitor, page, first) => {
    await page.mouse.click(...(await visitor.at(0.05, 0.05)));
    assert.equal((await visitor.look()).Hit, "a miss");
    assert.notEqual((await visitor.key("ArrowLeft")).Camera, first.Camera);
    await page.mouse.click(...(await visitor.at(0.513, 0.455)));
    assert.equal((await visitor.until((it) => it.Picture === "sharp")).Hit, "dummy: torso");
  });
}
