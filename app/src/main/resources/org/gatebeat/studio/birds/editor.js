import { COLOURS, FONT } from "../frame/colours.js";
import { ARROWS, clamp, h, pointIn, surface } from "../frame/dom.js";
import { duration, frequency } from "../frame/words.js";
import { drawLine, linesOf, rangeOf } from "./patch.js";

/** @import { Kind, Line, Syllable } from "./patch.js" */

const INSET = 14;
const REACH_PIXELS = 14;
const LOWEST_HERTZ = 20;

/** One kind of envelope of some syllables, with points to drag, add and take out. */
export class EnvelopeEditor {
  #kind;
  #changed;
  /** @type {Line[]} */
  #lines = [];
  #times = [0, 1];
  #values = [0, 1];
  /** The place of the chosen point among all points, which lasts when the patch is read anew. */
  #chosen = -1;
  /** @type {"still" | "held" | "moved"} */
  #drag = "still";

  /**
   * @param {Kind} kind
   * @param {string} label
   * @param {() => unknown} changed is called once the syllables that are shown have been changed
   */
  constructor(kind, label, changed) {
    this.#kind = kind;
    this.#changed = changed;
    /** @type {HTMLCanvasElement} */
    this.element = h("canvas", {
      class: `well envelope ${kind}`,
      tabindex: 0,
      role: "application",
      "aria-label": `${label}. Page Up and Page Down choose a point, arrows move it, and Delete takes it out.`,
      onpointerdown: (event) => this.#grab(event),
      onpointermove: (event) => this.#follow(event),
      onpointerup: () => this.#release(),
      onpointercancel: () => this.#release(),
      ondblclick: (event) => this.#addOrRemove(pointIn(this.element, event)),
      onkeydown: (event) => this.#press(event),
    });
  }

  /**
   * @param {Syllable[]} syllables which it changes in place
   * @param {number[]} times the first and the last second to show
   */
  show(syllables, times) {
    this.#lines = linesOf(syllables, this.#kind);
    this.#times = times;
    this.#values = rangeOf(this.#lines, this.#kind);
    this.draw();
  }

  draw() {
    const { context, width, height } = surface(this.element);
    context.clearRect(0, 0, width, height);
    for (const line of this.#lines) {
      drawLine(context, line, this.#kind, this.#scale);
    }
    this.#handles().forEach(({ line, x, y }, place) => {
      const radius = place === this.#chosen ? 5 : 3;
      context.fillStyle = place === this.#chosen ? COLOURS.ink : line.colour;
      context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    });
    const inWords = this.#kind === "pitch" ? frequency : (/** @type {number} */ level) => level.toPrecision(2);
    Object.assign(context, { font: FONT, fillStyle: COLOURS.dim, textAlign: "left" });
    context.fillText(`${this.#kind} ${inWords(this.#values[1])}`, 6, 13);
    context.fillText(this.#kind === "pitch" ? frequency(this.#values[0]) : "", 6, height - 3);
    context.textAlign = "right";
    context.fillText(duration(this.#times[1]), width - 6, height - 3);
    const chosen = this.#handles()[this.#chosen];
    if (chosen) {
      const [time, value] = chosen.line.points[chosen.index];
      context.fillText(`${inWords(value)} at ${duration(chosen.line.syllable.start + time)}`, width - 6, 13);
    }
  }

  get #scale() {
    const [across, down] = [this.element.clientWidth - 2 * INSET, this.element.clientHeight - 2 * INSET];
    const [[from, to], [least, most]] = [this.#times, this.#values];
    return {
      x: (/** @type {number} */ time) => INSET + (across * (time - from)) / (to - from),
      y: (/** @type {number} */ value) => INSET + (down * (most - value)) / (most - least),
      time: (/** @type {number} */ x) => from + ((x - INSET) / across) * (to - from),
      value: (/** @type {number} */ y) => most - ((y - INSET) / down) * (most - least),
    };
  }

  #handles() {
    const scale = this.#scale;
    return this.#lines.flatMap((line) =>
      line.points.map(([time, value], index) => ({
        line,
        index,
        x: scale.x(line.syllable.start + time),
        y: scale.y(value),
      })),
    );
  }

  /** The place of the nearest point among those that are wanted, or -1.
   * @param {{x: number, y: number}} at
   * @param {(line: Line, pixels: number) => boolean} wanted
   */
  #nearest(at, wanted) {
    let [nearest, least] = [-1, Number.POSITIVE_INFINITY];
    this.#handles().forEach(({ line, x, y }, place) => {
      const pixels = Math.hypot(x - at.x, y - at.y);
      if (pixels < least && wanted(line, pixels)) {
        [nearest, least] = [place, pixels];
      }
    });
    return nearest;
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    this.#chosen = this.#nearest(pointIn(this.element, event), (_, pixels) => pixels < REACH_PIXELS);
    this.#drag = this.#chosen < 0 ? "still" : "held";
    this.element.setPointerCapture(event.pointerId);
    this.draw();
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    if (this.#drag !== "still") {
      this.#drag = "moved";
      this.#move(pointIn(this.element, event));
    }
  }

  #release() {
    const moved = this.#drag === "moved";
    this.#drag = "still";
    return moved && this.#changed();
  }

  /** A point stays between its neighbours and within its syllable. @param {{x: number, y: number}} to */
  #move(to) {
    const chosen = this.#handles()[this.#chosen];
    if (chosen) {
      const { points, syllable, save } = chosen.line;
      const [earliest, latest] = [
        points[chosen.index - 1]?.[0] ?? 0,
        points[chosen.index + 1]?.[0] ?? syllable.seconds,
      ];
      points[chosen.index] = [
        clamp(this.#scale.time(to.x) - syllable.start, earliest, latest),
        clamp(this.#scale.value(to.y), this.#kind === "pitch" ? LOWEST_HERTZ : 0, this.#values[1]),
      ];
      save();
      this.draw();
    }
  }

  /** @param {{x: number, y: number}} at */
  #addOrRemove(at) {
    if (this.#chosen >= 0) {
      return this.#remove();
    }
    const time = this.#scale.time(at.x);
    const place = this.#nearest(
      at,
      ({ syllable }) => time > syllable.start && time < syllable.start + syllable.seconds,
    );
    if (place < 0) {
      return undefined;
    }
    const { line, index } = this.#handles()[place];
    const before = line.points.filter(([own]) => line.syllable.start + own <= time).length;
    line.points.splice(before, 0, [0, 0]);
    this.#chosen = place - index + before;
    this.#move(at);
    return this.#changed();
  }

  #remove() {
    const chosen = this.#handles()[this.#chosen];
    if (!chosen || chosen.line.points.length < 2) {
      return undefined;
    }
    chosen.line.points.splice(chosen.index, 1);
    chosen.line.save();
    this.#chosen = -1;
    return this.#changed();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const handles = this.#handles();
    const [chosen, arrow] = [handles[this.#chosen], ARROWS[event.key]];
    if (event.key === "PageUp" || event.key === "PageDown") {
      event.preventDefault();
      this.#chosen = clamp(this.#chosen + (event.key === "PageUp" ? -1 : 1), 0, handles.length - 1);
      this.draw();
    } else if (chosen && arrow) {
      event.preventDefault();
      this.#move({ x: chosen.x + 2 * arrow[0], y: chosen.y + 2 * arrow[1] });
      return this.#changed();
    }
    return (event.key === "Delete" || event.key === "Backspace") && this.#remove();
  }
}
