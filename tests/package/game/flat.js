// A 2D game, which should download only the core.
import { BallSimulation, Box, Circle, World, init } from "carom";

export async function play() {
  await init();
  const world = new World();
  const [ball] = world.addMany([{ shape: new Circle(2) }, { shape: new Box(40, 2), position: { x: 0, y: 10 } }]);
  world.setPosition(ball, world.moveAndSlide(ball, { x: 0, y: 99 }).position);
  world.detect();
  const table = new BallSimulation();
  table.add({ velocity: { x: 4, y: 0 } });
  table.step(1);
  return [world.body(ball).position.y, world.contacts.length, table.balls().at(0).position.x];
}
