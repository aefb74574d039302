import { drawCurve, drawSonogram, loudest } from "../frame/charts.js";
import { button, columns, field, h, numberInput, panel, row, select } from "../frame/dom.js";
import { download, fileButton } from "../frame/files.js";
import { go } from "../frame/frame.js";
import { attempt } from "../frame/messages.js";
import { listenButton, Playback } from "../frame/playback.js";
import { OpenFile } from "../frame/sheet.js";
import { keep, keepControls, recall } from "../frame/store.js";
import { TaskBar } from "../frame/task.js";
import { gateCount } from "../frame/words.js";

/** @import { Sonogram } from "../frame/charts.js" */
/** @typedef {{name?: string, target?: Sonogram, best?: Sonogram, gates?: number, score?: string, curve?: number[][]}} Facts */

const DEMO = new File(["((t>>10)&42)*t"], "demo.js");

/** Learns a dropped sound as a circuit, in view. */
class LearnPage {
  #sound = new OpenFile("learn file", "a recording, a bytebeat or any other sound");
  /** @type {Facts} */
  #facts = {};
  /** The best so far, which the browser keeps so that it outlasts the studio. */
  #circuit = new Blob();
  #task = new TaskBar("learn task", (facts) => this.#take(facts));

  #gates = h("p", { class: "figure" }, "Nothing yet");
  #score = h("p", { "aria-live": "polite" });
  #target = h("canvas", { class: "well sonogram", role: "img", "aria-label": "Spectrogram of the target" });
  #best = h("canvas", { class: "well sonogram", role: "img", "aria-label": "Spectrogram of the best circuit" });
  #curve = h("canvas", { class: "well chart", role: "img", "aria-label": "The score over time" });
  #hearTarget = listenButton("Hear the target", () => Playback.start(...this.#task.offer("target")));
  #needBest = [
    listenButton("Hear the circuit", () => Playback.start(...this.#task.offer("best"))),
    button("Bend it", () => this.#bend(), { class: "primary" }),
    button("Save", () => download(`${this.#facts.name}.gates`, this.#circuit)),
  ];
  #controls;
  /** @type {() => Record<string, string>} */
  #values = () => ({});

  /** @param {string[]} methods */
  constructor(methods) {
    this.#controls = {
      method: select(methods),
      gates: h("input", { type: "number", min: 1, value: 2000 }),
      length: numberInput("all"),
      time: numberInput("usual"),
      normalize: h("input", { type: "checkbox", checked: true }),
    };
    const { method, gates, length, time, normalize } = this.#controls;
    const [hearBest, bend, save] = this.#needBest;
    const options = row(
      fileButton("Open a sound", (file) => this.open(file)),
      field("Method", method),
      field("Gates, at most", gates),
      field("Seconds of sound", length),
      field("Seconds of work", time),
      field("Normalise", normalize),
      button("Learn", () => this.#learn(), { class: "primary end" }),
    );
    this.element = h(
      "div",
      { class: "sheet" },
      panel("Sound", this.#sound.hint, options, this.#task.element),
      columns(panel("Target", this.#target, row(this.#hearTarget)), panel("Circuit", this.#best, row(hearBest))),
      columns(panel("Best so far", this.#gates, this.#score, row(bend, save)), panel("Score", this.#curve)),
    );
    new ResizeObserver(() => this.#show(this.#facts)).observe(this.element);
  }

  async restore() {
    this.#values = await keepControls("learn options", this.#controls);
    await this.#sound.restore(DEMO);
    const { facts = {}, circuit = new Blob() } = (await recall("learn result")) ?? {};
    this.#circuit = circuit;
    this.#show(facts);
    attempt(() => this.#task.resume());
    return this;
  }

  /** Starts at once, without waiting for the end. @param {File} file */
  async open(file) {
    await this.#sound.take(file);
    attempt(() => this.#learn());
  }

  hide() {
    Playback.stop();
  }

  #learn() {
    Playback.stop();
    return this.#task.run("learn/start", { ...this.#values(), name: this.#sound.stem }, { body: this.#sound.file });
  }

  async #bend() {
    const file = new File([this.#circuit], `${this.#facts.name}.gates`);
    await this.#task.stop();
    const bend = await go("bend");
    await bend.open(file);
    bend.run(true);
  }

  /** @param {Facts} facts */
  async #take(facts) {
    if (facts.best) {
      this.#circuit = await this.#task.fetch("circuit");
      keep("learn result", { facts, circuit: this.#circuit });
    }
    this.#show(facts);
  }

  /** @param {Facts} facts */
  #show(facts) {
    const { target, best, gates, score, curve } = facts;
    this.#facts = facts;
    this.#hearTarget.disabled = !target;
    for (const control of this.#needBest) {
      control.disabled = !best;
    }
    this.#gates.textContent = best ? gateCount(gates ?? 0) : "Nothing yet";
    this.#score.textContent = score ?? "";
    for (const [canvas, sonogram] of /** @type {const} */ ([
      [this.#target, target],
      [this.#best, best],
    ])) {
      canvas.width = 0;
      if (target && sonogram) {
        drawSonogram(canvas, sonogram, loudest(target));
      }
    }
    drawCurve(this.#curve, curve ?? [], (decibels) => `${decibels.toFixed(1)} dB`);
  }
}

/** @param {{methods: string[]}} settings */
export function mount({ methods }) {
  return new LearnPage(methods).restore();
}
