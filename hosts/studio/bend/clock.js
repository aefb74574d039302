import { button, field, h, panel, row, select } from "../frame/dom.js";
import { count, duration } from "../frame/words.js";
import { MOST_CLOCK_BITS, withEncoding, withLoop } from "./circuit.js";

/** @import { Circuit } from "./circuit.js" */
/** @import { Session } from "./session.js" */

const MOST_LOOP = 2 ** MOST_CLOCK_BITS;

/** The controls of the clock and the output stage. */
export class ClockControls {
  #session;
  #rate = h("input", {
    type: "number",
    min: 1,
    step: "any",
    onchange: (event) => this.#setRate(event.target.valueAsNumber),
  });
  #loop = h("input", {
    type: "number",
    min: 1,
    class: "long",
    onchange: (event) => this.#setLoop(event.target.valueAsNumber),
  });
  #encoding = select(
    [
      ["positional", "Positional"],
      ["group_sum", "GroupSum"],
    ],
    {
      onchange: () => this.#edit((circuit) => withEncoding(circuit, this.#encoding.value === "group_sum")),
    },
  );
  #encodingField = field("Encoding", this.#encoding);
  #length = h("span", { class: "aside" });
  #needGates;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const rate = doubling("rate", (factor) => this.#setRate(session.circuit.rate * factor));
    const loop = doubling("loop", (factor) => this.#setLoop(Math.ceil(session.circuit.loop * factor)));
    this.#needGates = [this.#loop, this.#encoding, ...loop.querySelectorAll("button")];
    this.element = panel(
      "Clock",
      row(
        h("div", { class: "tied" }, field("Rate, Hz", this.#rate), rate),
        h("div", { class: "tied" }, field("Loop, samples", this.#loop), loop),
        this.#encodingField,
      ),
    );
    this.element.firstElementChild?.append(this.#length);
  }

  update() {
    const { rate, loop, groups, bank } = this.#session.circuit;
    const isStreamed = this.#session.patch.refusal !== undefined;
    for (const control of this.#needGates) {
      control.disabled = isStreamed;
    }
    this.#rate.value = String(rate);
    this.#loop.value = isStreamed ? "" : String(loop);
    this.#encoding.value = groups[0].isSum ? "group_sum" : "positional";
    // A bank's groups are gains, which another encoding would only garble.
    this.#encodingField.hidden = bank !== undefined;
    this.#length.textContent = isStreamed ? "" : `loops every ${duration(loop / rate)}`;
  }

  /** @param {number} rate */
  #setRate(rate) {
    this.#edit((circuit) => ({ ...circuit, rate }), "rate");
  }

  /** @param {number} loop */
  #setLoop(loop) {
    this.#edit((circuit) => {
      if (!(Number.isInteger(loop) && loop >= 1 && loop <= MOST_LOOP)) {
        throw new Error(`The loop is a whole number of samples from 1 to ${count(MOST_LOOP)}.`);
      }
      return withLoop(circuit, loop);
    }, "loop");
  }

  /** A refused edit puts the old value back. @param {(circuit: Circuit) => Circuit} change */
  #edit(change, kind = "") {
    try {
      this.#session.edit(change(this.#session.circuit), kind);
    } finally {
      this.update();
    }
  }
}

/**
 * @param {string} what
 * @param {(factor: number) => void} multiply
 */
function doubling(what, multiply) {
  return h(
    "div",
    { class: "joined" },
    button("÷2", () => multiply(0.5), { "aria-label": `Halve the ${what}` }),
    button("×2", () => multiply(2), { "aria-label": `Double the ${what}` }),
  );
}
