import { COLOURS } from "../frame/colours.js";
import { ARROWS, clamp, contextOf, h, pointIn, surface } from "../frame/dom.js";
import { colourOf } from "./outputs.js";

/** @typedef {[number, number]} Place from 0 to 1, rightwards and upwards */
/** @typedef {{outputs: number[], places: Place[]}} Stroke the examples of one press */
/** @typedef {{summary: string, side: number, answers: number[][], circuit: string}} Survey a circuit and its answers */

const KEY_STEP = 0.025;

/**
 * @param {Survey} survey
 * @param {Place} place
 */
export function answerAt({ side, answers }, [x, y]) {
  const [column, row] = [x, 1 - y].map((share) => clamp(Math.floor(share * side), 0, side - 1));
  return answers[row * side + column];
}

/** The sensor: a pointer, or the arrow keys and the space bar. It shows the examples over the circuit's answers. */
export class Pad {
  /** @type {Place} */
  place = [0.5, 0.5];
  isDown = false;

  #map = document.createElement("canvas");

  /** @param {{down: () => unknown, move: () => unknown, up: () => unknown}} listener moves count only while it is down */
  constructor(listener) {
    const hold = (/** @type {boolean} */ down) => {
      if (down !== this.isDown) {
        this.isDown = down;
        return down ? listener.down() : listener.up();
      }
    };
    const moveTo = (/** @type {number} */ x, /** @type {number} */ y) => {
      this.place = [clamp(x, 0, 1), clamp(y, 0, 1)];
      return this.isDown && listener.move();
    };
    const follow = (/** @type {PointerEvent} */ event) => {
      const { x, y } = pointIn(this.element, event);
      return moveTo(x / this.element.clientWidth, 1 - y / this.element.clientHeight);
    };
    /** @type {HTMLCanvasElement} */
    this.element = h("canvas", {
      class: "well teach-pad",
      tabindex: 0,
      role: "application",
      "aria-label": "Pad: drag on it, or move with the arrow keys and hold the space bar",
      onpointerdown: (event) => {
        this.element.setPointerCapture(event.pointerId);
        follow(event);
        return hold(true);
      },
      onpointermove: follow,
      onlostpointercapture: () => hold(false),
      onblur: () => hold(false),
      onkeyup: (event) => event.key === " " && hold(false),
      onkeydown: (event) => {
        const arrow = ARROWS[event.key];
        if (arrow || event.key === " ") {
          event.preventDefault();
          return arrow ? moveTo(this.place[0] + KEY_STEP * arrow[0], this.place[1] - KEY_STEP * arrow[1]) : hold(true);
        }
      },
    });
  }

  /** @param {Survey | undefined} survey */
  setSurvey(survey) {
    const side = survey?.side ?? 1;
    Object.assign(this.#map, { width: side, height: side });
    const context = contextOf(this.#map);
    survey?.answers.forEach((outputs, at) => {
      context.fillStyle = colourOf(outputs);
      context.fillRect(at % side, Math.floor(at / side), 1, 1);
    });
  }

  /** @param {Stroke[]} strokes */
  draw(strokes) {
    const { context, width, height } = surface(this.element);
    const ring = (/** @type {Place} */ [x, y], /** @type {number} */ radius) => {
      context.beginPath();
      context.arc(x * width, (1 - y) * height, radius, 0, 2 * Math.PI);
    };
    context.clearRect(0, 0, width, height);
    context.globalAlpha = 0.45;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#map, 0, 0, width, height);
    context.globalAlpha = 1;
    context.strokeStyle = COLOURS.well;
    context.lineWidth = 1;
    for (const { outputs, places } of strokes) {
      context.fillStyle = colourOf(outputs);
      for (const place of places) {
        ring(place, 5);
        context.fill();
        context.stroke();
      }
    }
    context.strokeStyle = COLOURS.ink;
    context.lineWidth = this.isDown ? 3 : 1;
    ring(this.place, 12);
    context.stroke();
  }
}
