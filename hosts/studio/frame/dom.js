import { attempt } from "./messages.js";

/** @typedef {Node | string} Child */

/** The step of each arrow key, rightwards and downwards. @type {Record<string, number[]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * An element. Strings among the children stay text. An attribute named like `onclick` is a listener, whose failures
 * become messages.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | ((event: any) => unknown)>} attributes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), (event) => attempt(() => value(event)));
    } else if (value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Parameters<typeof h>[1]} attributes
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * A button that stays down.
 * @param {string} label
 * @param {(down: boolean) => unknown} onchange
 * @param {Parameters<typeof h>[1]} attributes
 */
export function toggle(label, onchange, attributes = {}) {
  const flip = () => onchange(press(element, element.ariaPressed !== "true"));
  const element = button(label, flip, { "aria-pressed": "false", ...attributes });
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {boolean} down
 */
export function press(element, down) {
  element.ariaPressed = String(down);
  return down;
}

/**
 * A control with its label.
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * @param {(string | [string, string])[]} options values, or pairs of value and text
 * @param {Parameters<typeof h>[1]} attributes
 */
export function select(options, attributes = {}) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  return h("select", attributes, ...pairs.map(([value, text]) => h("option", { value }, text)));
}

/**
 * A field for a number from 0. While it is empty, the placeholder says what applies.
 * @param {string} placeholder
 * @param {Parameters<typeof h>[1]} attributes
 */
export function numberInput(placeholder, attributes = {}) {
  return h("input", { type: "number", min: 0, step: "any", placeholder, ...attributes });
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export function panel(title, ...children) {
  return h("section", { class: "panel", "aria-label": title }, h("h2", {}, title), ...children);
}

/** @param {...Child} children */
export function row(...children) {
  return h("div", { class: "row" }, ...children);
}

/** Panels side by side, as far as they fit. @param {...Child} children */
export function columns(...children) {
  return h("div", { class: "columns" }, ...children);
}

/**
 * Gives a canvas one pixel for each of the screen's, and returns its context and size in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function surface(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * devicePixelRatio)));
  if (canvas.width !== across || canvas.height !== down) {
    canvas.width = across;
    canvas.height = down;
  }
  const context = contextOf(canvas);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return { context, width, height };
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * Where a pointer is within an element, in CSS pixels.
 * @param {Element} element
 * @param {{clientX: number, clientY: number}} event
 */
export function pointIn(element, event) {
  const box = element.getBoundingClientRect();
  return { x: event.clientX - box.left, y: event.clientY - box.top };
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}
