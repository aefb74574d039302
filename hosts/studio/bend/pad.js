import { COLOURS } from "../frame/colours.js";
import { ARROWS, clamp, field, h, panel, pointIn, surface } from "../frame/dom.js";
import { sizeOf } from "./circuit.js";

/** @import { Session } from "./session.js" */
/** @import { View } from "./view.js" */

const KEY_STEP = 0.04;
const MOST_DOTS = 2000;
/** The width of a contact, in CSS pixels, that counts as an ordinary fingertip. */
const FINGERTIP = 30;

/** The XY pad. Each finger holds low the gates that it would on a Trill Square. */
export class Pad {
  size = h("input", { type: "range", min: 0.02, max: 1, step: 0.01, value: 0.3 });

  #session;
  #view;
  #canvas = h("canvas", {
    class: "well pad",
    tabindex: 0,
    role: "application",
    "aria-label": "XY pad. Arrows move a finger, and Enter presses it.",
  });
  /** @type {Map<string, {x: number, y: number, size: number}>} */
  #fingers = new Map();
  #cursor = { x: 0.5, y: 0.5 };

  /**
   * @param {Session} session
   * @param {View} view
   */
  constructor(session, view) {
    this.#session = session;
    this.#view = view;
    const canvas = this.#canvas;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#point(event);
    };
    canvas.onpointermove = (event) => this.#fingers.has(`pad ${event.pointerId}`) && this.#point(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#lift(`pad ${event.pointerId}`);
    // A menu would swallow the release.
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onkeydown = (event) => this.#key(event);
    canvas.onkeyup = (event) => event.key === "Enter" && this.#lift("pad key");
    canvas.onfocus = () => this.draw();
    canvas.onblur = () => this.#lift("pad key");
    new ResizeObserver(() => this.draw()).observe(canvas);
    this.element = panel("Pad", canvas, field("Finger size", this.size));
    this.element.classList.add("padded");
  }

  liftAll() {
    for (const finger of this.#fingers.keys()) {
      this.#lift(finger);
    }
  }

  draw() {
    const { context, width, height } = surface(this.#canvas);
    const { layout } = this.#view;
    const gates = sizeOf(layout.circuit);
    const side = gates > 400 ? 2 : 3;
    context.clearRect(0, 0, width, height);
    for (let gate = 0; gate < gates; gate += Math.ceil(gates / MOST_DOTS)) {
      const { x, y } = layout.padPlace(gate);
      const held = this.#session.holds.get(gate);
      context.fillStyle = held === undefined ? "#4a5169" : held ? COLOURS.high : COLOURS.low;
      context.fillRect(x * width - side / 2, y * height - side / 2, side, side);
    }
    const cursor = this.#canvas.matches(":focus-visible") ? [{ ...this.#cursor, size: this.size.valueAsNumber }] : [];
    context.fillStyle = `${COLOURS.low}30`;
    context.strokeStyle = COLOURS.low;
    for (const { x, y, size } of [...this.#fingers.values(), ...cursor]) {
      context.beginPath();
      context.ellipse(x * width, y * height, (size * width) / 4, (size * height) / 4, 0, 0, 2 * Math.PI);
      context.fill();
      context.stroke();
    }
  }

  /** @param {PointerEvent} event */
  #point(event) {
    const { x, y } = pointIn(this.#canvas, event);
    // As on the sensor, a finger that is pressed flat covers more.
    const spread = Math.max(1, event.width / FINGERTIP);
    const { width, height } = this.#canvas.getBoundingClientRect();
    this.#press(`pad ${event.pointerId}`, x / width, y / height, spread);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key in ARROWS || event.key === "Enter") {
      const [across, down] = ARROWS[event.key] ?? [0, 0];
      event.preventDefault();
      this.#cursor = {
        x: clamp(this.#cursor.x + across * KEY_STEP, 0, 1),
        y: clamp(this.#cursor.y + down * KEY_STEP, 0, 1),
      };
      if (event.key === "Enter" || this.#fingers.has("pad key")) {
        this.#press("pad key", this.#cursor.x, this.#cursor.y, 1);
      }
      this.draw();
    }
  }

  /**
   * @param {string} finger
   * @param {number} x
   * @param {number} y
   * @param {number} spread
   */
  #press(finger, x, y, spread) {
    const size = Math.min(1, this.size.valueAsNumber * spread);
    this.#fingers.set(finger, { x, y, size });
    this.#session.touch(finger, { gates: this.#view.layout.touched(x, y, size), value: 0, yields: true });
  }

  /** @param {string} finger */
  #lift(finger) {
    this.#fingers.delete(finger);
    this.#session.lift(finger);
    this.draw();
  }
}
