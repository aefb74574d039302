import { button, field, h, panel, row } from "../frame/dom.js";
import { fileButton, stem } from "../frame/files.js";
import { attempt } from "../frame/messages.js";
import { drawPianoRoll, rollLegend } from "../frame/piano-roll.js";
import { listenButton, Playback } from "../frame/playback.js";
import { dropHint, Saver } from "../frame/sheet.js";
import { keep, keepControls, recall } from "../frame/store.js";
import { TaskBar } from "../frame/task.js";

/** @import { NoteTimes } from "../frame/piano-roll.js" */
/** @import { Extras, Values } from "../frame/server.js" */
/**
 * @typedef {object} Facts
 * @property {string} name
 * @property {string} title
 * @property {string} words
 * @property {NoteTimes} roll
 * @property {number} seconds
 * @property {number} [rollStart] the time in the sound at which the roll starts
 * @property {boolean} [packed] whether there is a .prg
 * @property {number} [subtune]
 * @property {number} [subtunes]
 */

/** @type {[string, string][]} */
const FORMATS = [
  ["sid", "SID"],
  ["prg", "C64 program"],
  ["mid", "MIDI"],
  ["wav", "WAV"],
];

/** Composes, opens and plays Commodore 64 tunes. */
class SidPage {
  /** @type {Facts | undefined} */
  #facts;
  /** @type {Playback | undefined} */
  #playback;
  #task = new TaskBar("sid task", (facts) => facts.roll && this.#show(facts));
  #title = h("p", { class: "figure" }, "Nothing yet");
  #words = h("p", { "aria-live": "polite" });
  #roll = h("canvas", { class: "well sonogram", role: "img", "aria-label": "Piano roll of the three voices" });
  #legend = h("div", { class: "row hint" });
  #play = listenButton("Play", () => this.#start());
  #subtune = h("input", { type: "number", min: 1, onchange: () => this.#changeSubtune() });
  #subtuneRow = h("div", { hidden: true }, field("Subtune", this.#subtune));
  #goOn = button("Go on from this tune", async () => this.#compose({ body: await this.#tune() }));
  #recorder = new TaskBar("sid recording", () => {});
  #saver = new Saver(FORMATS, (extension) => this.#export(extension));
  #controls = {
    seconds: h("input", { type: "number", min: 1, value: 60 }),
    temperature: h("input", { type: "number", min: 0, step: 0.1, value: 1 }),
    seed: h("input", { type: "number", min: 0, placeholder: "fresh" }),
  };
  /** @type {() => Record<string, string>} */
  #values = () => ({});

  constructor() {
    const { seconds, temperature, seed } = this.#controls;
    const options = row(
      fileButton("Open a tune", (file) => this.open(file)),
      field("Seconds of sound", seconds),
      field("Temperature", temperature),
      field("Seed", seed),
      h(
        "div",
        { class: "row end" },
        this.#goOn,
        button("Compose", () => this.#compose(), { class: "primary" }),
      ),
    );
    this.element = h(
      "div",
      { class: "sheet" },
      panel("New tune", dropHint("a .sid or MIDI file"), options, this.#task.element),
      panel(
        "Tune",
        this.#title,
        this.#words,
        this.#roll,
        this.#legend,
        row(this.#play, this.#subtuneRow, this.#saver.element),
        this.#recorder.element,
      ),
    );
    this.#play.classList.add("primary", "play");
    this.#enable(false);
    new ResizeObserver(() => this.#drawRoll()).observe(this.element);
  }

  async restore() {
    this.#values = await keepControls("sid options", this.#controls);
    attempt(async () => (await this.#task.resume()) ?? this.#reopen());
    return this;
  }

  /** @param {File} file */
  async open(file) {
    await this.#load("sid/open", { name: stem(file.name) }, { body: file });
  }

  draw() {
    if (this.#playback) {
      this.#drawRoll();
    }
  }

  hide() {
    Playback.stop();
  }

  /** The last tune outlives the studio that made it. */
  async #reopen() {
    const file = await recall("sid file");
    if (file && !this.#facts && !this.#task.isRunning) {
      await this.#task.run("sid/open", { name: stem(file.name) }, { body: file });
    }
  }

  /** @param {Extras} [extras] */
  #compose(extras) {
    return this.#load("sid/compose", { ...this.#values(), ...this.#chosenSubtune() }, extras);
  }

  async #changeSubtune() {
    const values = { name: this.#facts?.name ?? "", subtune: this.#subtune.value };
    await this.#load("sid/open", values, { body: await this.#tune() });
  }

  /**
   * Gets another tune, and plays it. If that fails, the one before comes back.
   * @param {string} route
   * @param {Values} values
   * @param {Extras} [extras]
   */
  async #load(route, values, extras) {
    const before = this.#task.id;
    const playing = this.#playback;
    Playback.stop();
    const facts = await this.#task.run(route, values, extras).catch((fault) => {
      this.#task.id = before;
      throw fault;
    });
    if (facts) {
      await playing?.ended;
      keep("sid file", await this.#tune());
      this.#play.click();
    }
  }

  #start() {
    const playback = Playback.start(...this.#task.offer("sound"));
    this.#playback = playback;
    playback.ended.then(() => {
      this.#playback = this.#playback === playback ? undefined : this.#playback;
      this.#drawRoll();
    });
    return playback;
  }

  async #tune() {
    return new File([await this.#task.fetch("sid")], `${this.#facts?.name}.sid`);
  }

  /** @returns {Values} */
  #chosenSubtune() {
    return this.#facts?.subtune ? { subtune: this.#facts.subtune } : {};
  }

  /**
   * @param {string} extension
   * @returns {Promise<[string, Blob] | undefined>}
   */
  async #export(extension) {
    const name = `${this.#facts?.name}.${extension}`;
    if (extension !== "wav") {
      return [name, await this.#task.fetch(extension)];
    }
    const values = { seconds: Math.max(1, Math.round(this.#facts?.seconds ?? 1)), ...this.#chosenSubtune() };
    const facts = await this.#recorder.run("sid/wav", values, { body: await this.#tune() });
    return facts?.ready ? [name, await this.#recorder.fetch("file")] : undefined;
  }

  /** @param {boolean} hasTune */
  #enable(hasTune) {
    for (const control of [this.#play, this.#goOn, this.#saver.format, this.#saver.button]) {
      control.disabled = !hasTune;
    }
  }

  /** @param {Facts} facts */
  #show(facts) {
    this.#facts = facts;
    this.#title.textContent = facts.title;
    this.#words.textContent = facts.words;
    this.#legend.replaceChildren(...rollLegend(facts.roll));
    this.#enable(true);
    // Only a tune that was packed here can run by itself.
    const { format } = this.#saver;
    for (const option of format.options) {
      option.disabled = option.value === "prg" && !facts.packed;
    }
    format.selectedIndex = format.selectedOptions[0].disabled ? 0 : format.selectedIndex;
    this.#subtuneRow.hidden = (facts.subtunes ?? 1) < 2;
    Object.assign(this.#subtune, { max: facts.subtunes ?? 1, value: facts.subtune ?? 1 });
    this.#drawRoll();
  }

  #drawRoll() {
    if (this.#facts) {
      const { roll, rollStart = 0 } = this.#facts;
      drawPianoRoll(this.#roll, roll, this.#playback && this.#playback.seconds - rollStart);
    }
  }
}

export function mount() {
  return new SidPage().restore();
}
