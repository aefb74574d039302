import { drawCurve, drawSonogram, loudest } from "../frame/charts.js";
import { button, columns, field, h, numberInput, panel, row, select } from "../frame/dom.js";
import { fileButton, stem } from "../frame/files.js";
import { attempt } from "../frame/messages.js";
import { listenButton, Playback } from "../frame/playback.js";
import { call, send } from "../frame/server.js";
import { OpenFile, Saver, stylesheet } from "../frame/sheet.js";
import { keep, keepControls, recall } from "../frame/store.js";
import { TaskBar } from "../frame/task.js";
import { count } from "../frame/words.js";
import { Brood } from "./brood.js";
import { EnvelopeEditor } from "./editor.js";

/** @import { Sonogram } from "../frame/charts.js" */
/** @import { Bird } from "./brood.js" */
/** @import { Patch } from "./patch.js" */
/** @typedef {{text: string, parameters: number, sonogram: Sonogram}} View a patch as the studio has read it */
/** @typedef {{name?: string, call?: Sonogram, view?: View, score?: string, curve?: number[][]}} Facts */
/** @typedef {{losses: string[], forms: [string, string][], bundled: Bird[]}} Settings */

const UNDOS = 100;

/** Fits a patch to a dropped call, edits it, and breeds from it. */
class BirdPage {
  #recording = new OpenFile("birds file", "a recording of a call, or a .bird file,");
  /** @type {Facts} */
  #facts = {};
  #name = "";
  /** @type {View | undefined} */
  #view;
  /** What the editors change. @type {Patch} */
  #patch = { seconds: 1, syllables: [] };
  /** @type {Bird[]} */
  #undos = [];
  /** Whether the fit's patches replace the one on show. They stop doing so once the user works on another. */
  #isFollowing = false;
  #reads = 0;
  #task = new TaskBar("birds task", (facts, done) => this.#watch(facts, done));

  #summary = h("span", { class: "hint" });
  #score = h("span", { class: "hint", "aria-live": "polite" });
  #callPicture = h("canvas", { class: "well chart", role: "img", "aria-label": "Spectrogram of the call" });
  #patchPicture = h("canvas", { class: "well chart", role: "img", "aria-label": "Spectrogram of the patch" });
  #curve = h("canvas", { class: "well chart", role: "img", "aria-label": "The loss over time" });
  #editors = [
    new EnvelopeEditor("pitch", "Pitch envelopes", () => this.#edited()),
    new EnvelopeEditor("level", "Level envelopes", () => this.#edited()),
  ];
  #zoom = select([], { onchange: () => this.#showEnvelopes() });
  #hearCall = listenButton("Hear the call", () => Playback.start(...this.#task.offer("call")));
  #fitButton = button("Fit", () => this.#fit(), { class: "primary end", disabled: true });
  #undo = button("Undo", () => this.#takeBack(), { disabled: true });
  #controls;
  #brood;
  /** @type {() => Record<string, string>} */
  #values = () => ({});

  /** @param {Settings} settings */
  constructor({ losses, forms, bundled }) {
    this.#controls = {
      loss: select(losses),
      parameters: numberInput("400"),
      start: numberInput("0"),
      seconds: numberInput("all"),
      time: numberInput("usual"),
    };
    const { loss, parameters, start, seconds, time } = this.#controls;

    this.#brood = new Brood(bundled, (bird) => this.#work(bird));
    const options = row(
      fileButton("Open a call", (file) => this.open(file)),
      field("Loss", loss),
      field("Numbers, at most", parameters),
      field("From second", start),
      field("Seconds of sound", seconds),
      field("Seconds of work", time),
      this.#fitButton,
    );
    const hearPatch = listenButton("Hear the patch", () =>
      Playback.start("birds/play", {}, JSON.stringify(this.#patch)),
    );
    this.element = h(
      "div",
      { class: "sheet" },
      stylesheet(import.meta.resolve("./page.css"), () => this.#draw()),
      panel("Sound", this.#recording.hint, options, this.#task.element),
      columns(
        panel("Call", this.#callPicture, row(this.#hearCall)),
        panel("Patch", this.#patchPicture, row(hearPatch, this.#summary)),
        panel("Score", this.#curve, row(this.#score)),
      ),
      panel(
        "Envelopes",
        h(
          "p",
          { class: "hint" },
          "Drag a point. Double-click to add one or take it out. Faint lines are repeats, and blue is noise.",
        ),
        ...this.#editors.map((editor) => editor.element),
        row(
          field("Show", this.#zoom),
          this.#undo,
          button("Add to the brood", () => this.#brood.add(this.#bird())),
          new Saver(forms, (extension) => this.#export(extension)).element,
        ),
      ),
      this.#brood.element,
    );
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** @param {Bird} usual */
  async restore(usual) {
    this.#values = await keepControls("birds options", this.#controls);
    await this.#recording.restore();
    this.#fitButton.disabled = !this.#recording.file;
    this.#isFollowing = (await recall("birds following")) ?? false;
    await this.#brood.restore();
    const bird = (await recall("birds patch")) ?? usual;
    await attempt(() => this.#read(bird));
    attempt(() => this.#task.resume());
    return this;
  }

  /** Opens a patch, or starts fitting anything else. @param {File} file */
  async open(file) {
    if (/\.bird$/i.test(file.name)) {
      return this.#work({ name: stem(file.name), text: await file.text() });
    }
    await this.#recording.take(file);
    this.#fitButton.disabled = false;
    attempt(() => this.#fit());
  }

  hide() {
    Playback.stop();
  }

  #fit() {
    Playback.stop();
    this.#remember();
    this.#setFollowing(true);
    return this.#task.run(
      "birds/fit",
      { ...this.#values(), name: this.#recording.stem },
      { body: this.#recording.file },
    );
  }

  /**
   * @param {Facts} facts
   * @param {boolean} done
   */
  #watch(facts, done) {
    this.#facts = facts;
    if (facts.view && this.#isFollowing) {
      this.#show(facts.name ?? "", facts.view);
    }
    this.#setFollowing(this.#isFollowing && !done);
    this.#draw();
  }

  /** @param {boolean} isFollowing */
  #setFollowing(isFollowing) {
    this.#isFollowing = isFollowing;
    keep("birds following", isFollowing);
  }

  #bird() {
    return { name: this.#name, text: this.#view?.text ?? "" };
  }

  #remember() {
    this.#undos = [...this.#undos.slice(1 - UNDOS), this.#bird()];
    this.#undo.disabled = false;
  }

  /** Puts a patch of the user's choosing on show. @param {Bird} bird */
  #work(bird) {
    this.#remember();
    this.#setFollowing(false);
    return this.#read(bird);
  }

  #edited() {
    return this.#work({ name: this.#name, text: JSON.stringify(this.#patch) });
  }

  #takeBack() {
    const bird = this.#undos.pop();
    this.#undo.disabled = this.#undos.length === 0;
    this.#setFollowing(false);
    return bird && this.#read(bird);
  }

  /** Of several reads under way, only the last is shown. @param {Bird} bird */
  async #read({ name, text }) {
    const read = ++this.#reads;
    const view = await call("birds/view", { name }, { body: text });
    if (read === this.#reads) {
      this.#show(name, view);
      this.#draw();
    }
  }

  /**
   * @param {string} name
   * @param {View} view
   */
  #show(name, view) {
    const zoom = name === this.#name ? this.#zoom.selectedIndex : 0;
    this.#name = name;
    this.#view = view;
    this.#patch = JSON.parse(view.text);
    keep("birds patch", this.#bird());
    this.#summary.textContent = `${name}, ${count(view.parameters)} numbers`;
    const choices = ["All syllables", ...this.#patch.syllables.map((_, index) => `Syllable ${index + 1}`)];
    this.#zoom.replaceChildren(...choices.map((choice) => h("option", {}, choice)));
    this.#zoom.selectedIndex = zoom < choices.length ? zoom : 0;
    this.#showEnvelopes();
  }

  #showEnvelopes() {
    const one = this.#patch.syllables[this.#zoom.selectedIndex - 1];
    for (const editor of this.#editors) {
      editor.show(
        one ? [one] : this.#patch.syllables,
        one ? [one.start, one.start + one.seconds] : [0, this.#patch.seconds],
      );
    }
  }

  /**
   * @param {string} extension
   * @returns {Promise<[string, Blob]>}
   */
  async #export(extension) {
    const saved = await send("birds/export", { extension, name: this.#name }, { body: JSON.stringify(this.#patch) });
    return [`${this.#name}.${extension}`, await saved.blob()];
  }

  #draw() {
    const { call: heard, score, curve } = this.#facts;
    this.#hearCall.disabled = !heard;
    this.#score.textContent = score ?? "Nothing yet";
    this.#callPicture.width = 0;
    if (heard) {
      drawSonogram(this.#callPicture, heard);
    }
    if (this.#view) {
      const isOfTheCall = heard && this.#facts.name === this.#name;
      drawSonogram(this.#patchPicture, this.#view.sonogram, loudest(isOfTheCall ? heard : this.#view.sonogram));
    }
    drawCurve(this.#curve, curve ?? [], (loss) => `loss ${loss.toFixed(3)}`);
    for (const part of [...this.#editors, this.#brood]) {
      part.draw();
    }
  }
}

/** @param {Settings} settings */
export function mount(settings) {
  return new BirdPage(settings).restore(settings.bundled[1]);
}
