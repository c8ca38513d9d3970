// Draws a 3D world's collision geometry with WebGL, which is quick enough for a camera that always moves.
import { Hull, type Id, type Vec3, World3, indexOf } from "carom";

import type { Pen, Size } from "../stage.js";
import { Orbit } from "./orbit.js";
import { LIGHT, type Tint } from "./ray_picture.js";

const VERTEX_SHADER = `#version 300 es
uniform mat3 axes;
uniform vec3 eye, offset;
uniform vec4 lens;
in vec3 corner;
out vec3 place;
void main() {
  place = corner + offset;
  vec3 seen = (place - eye) * axes;
  gl_Position = vec4(seen.xy * lens.xy, (-seen.z * (lens.w + lens.z) - 2.0 * lens.w * lens.z) / (lens.w - lens.z), -seen.z);
}`;

/** Flat faces, chequered in squares of `unit` so that size and motion show, and the shadow of a character. */
const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform vec3 eye, tint, shadow;
uniform float unit, chequer;
in vec3 place;
out vec4 colour;
void main() {
  vec3 normal = normalize(cross(dFdx(place), dFdy(place))), cell = floor(place / unit - 0.013 * normal + 0.003);
  float light = 0.42 + 0.12 * normal.y + 0.5 * max(dot(normal, vec3(${LIGHT})), 0.0);
  light *= 1.0 - chequer * mod(cell.x + cell.y + cell.z, 2.0);
  light *= 1.0 - 4.0 * chequer * smoothstep(0.45, 0.3, distance(place, shadow) / unit);
  colour = vec4(mix(vec3(0.06, 0.07, 0.13), tint * light, exp(-distance(place, eye) / (150.0 * unit))), 1.0);
}`;

function addFan(corners: number[], points: ArrayLike<number>): void {
  for (let next = 6; next < points.length; next += 3) {
    for (const at of [0, next - 3, next]) corners.push(points[at], points[at + 1], points[at + 2]);
  }
}

function addCapsule(corners: number[], ends: Vec3[], radius: number): void {
  const points = ends.flatMap(({ x, y, z }) =>
    Array.from({ length: 200 }, (_, i) => {
      const height = radius * (1 - (2 * i + 1) / 200),
        across = Math.sqrt(radius ** 2 - height ** 2);
      return [x + across * Math.cos(2.4 * i), y + height, z + across * Math.sin(2.4 * i)];
    }).flat(),
  );
  const hull = new Hull(points),
    { vertices, faceCount } = hull;
  for (let face = 0; face < faceCount; ++face) {
    addFan(
      corners,
      [...hull.face(face)].flatMap((i) => [...vertices.subarray(3 * i, 3 * i + 3)]),
    );
  }
  hull.close();
}

/** Of a body as it is turned, about its own origin. */
function trianglesOf(world: World3, id: Id): Float32Array {
  const alone = new World3(),
    { shape, rotation } = world.body(id),
    corners: number[] = [];
  alone.add({ shape, rotation });
  alone.debugDraw({
    polygon: (points) => addFan(corners, points),
    sphere: (centre, radius) => addCapsule(corners, [centre], radius),
    capsule: (from, to, radius) => addCapsule(corners, [from, to], radius),
  });
  alone.close();
  return Float32Array.from(corners);
}

const listed = ({ x, y, z }: Vec3): number[] => [x, y, z];

/** Bodies may move, but keep the shapes and turns that they had when they were added. */
export class GlPicture {
  readonly #program: WebGLProgram;
  readonly #bodies = new Map<Id, { buffer: WebGLBuffer; count: number }>();

  /** Nothing if the browser has no WebGL. */
  static open(world: World3, orbit: Orbit, tintOf: Tint): GlPicture | undefined {
    const gl = document.createElement("canvas").getContext("webgl2");
    return gl ? new GlPicture(gl, world, orbit, tintOf) : undefined;
  }

  private constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly world: World3,
    private readonly orbit: Orbit,
    private readonly tintOf: Tint,
  ) {
    this.#program = gl.createProgram();
    [VERTEX_SHADER, FRAGMENT_SHADER].forEach((source, i) => {
      const shader = gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.#program, shader);
    });
    gl.linkProgram(this.#program);
    gl.useProgram(this.#program);
    gl.enable(gl.DEPTH_TEST);
    gl.enableVertexAttribArray(0);
    for (const id of world.ids) this.add(id);
  }

  add(id: Id): void {
    const { gl } = this,
      corners = trianglesOf(this.world, id),
      buffer = this.#bodies.get(id)?.buffer ?? gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, corners, gl.STATIC_DRAW);
    this.#bodies.set(id, { buffer, count: corners.length / 3 });
  }

  /** `unit` is about half the height of the character, whose shadow lies at `shadow`. */
  paint(pen: Pen, size: Size, unit: number, character: Id, shadow: Vec3 | undefined): void {
    const { gl, orbit } = this,
      { width, height } = pen.canvas,
      { right, up, back } = orbit.axes;
    const at = (name: string): WebGLUniformLocation | null => gl.getUniformLocation(this.#program, name);
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix3fv(at("axes"), false, [right, up, back].flatMap(listed));
    gl.uniform3fv(at("eye"), listed(orbit.eye));
    gl.uniform3fv(at("shadow"), shadow ? listed(shadow) : [0, 1e30, 0]);
    gl.uniform1f(at("unit"), unit);
    const focus = 2 * Orbit.focus(size);
    gl.uniform4f(at("lens"), focus / size.width, focus / size.height, 0.1 * unit, 2 * orbit.far);
    for (const [id, { buffer, count }] of this.#bodies) {
      const tint = parseInt(this.tintOf(indexOf(id), 0).slice(1), 16);
      gl.uniform3f(at("tint"), (tint >> 16) / 255, ((tint >> 8) & 255) / 255, (tint & 255) / 255);
      gl.uniform1f(at("chequer"), id === character ? 0 : 0.1);
      gl.uniform3fv(at("offset"), listed(this.world.body(id).position));
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
      gl.drawArrays(gl.TRIANGLES, 0, count);
    }
    pen.drawImage(gl.canvas, 0, 0, size.width, size.height);
  }

  close(): void {
    this.gl.getExtension("WEBGL_lose_context")?.loseContext();
  }
}
