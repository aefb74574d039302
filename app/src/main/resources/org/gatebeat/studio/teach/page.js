import { button, field, h, panel, press, row, select } from "../frame/dom.js";
import { download, fileButton, fromBase64 } from "../frame/files.js";
import { call } from "../frame/server.js";
import { stylesheet } from "../frame/sheet.js";
import { keep, recall } from "../frame/store.js";
import { count } from "../frame/words.js";
import { CONTROLS, controlsOf, NOTES, wordsOf } from "./outputs.js";
import { answerAt, Pad } from "./pad.js";
import { Voice } from "./voice.js";

/** @import { Stroke, Survey } from "./pad.js" */
/** @typedef {{strokes: Stroke[], survey?: Survey}} Lesson */
/** @typedef {"classify" | "regress"} Task */

const KEY = "teach";
const MOST_EXAMPLES = 20_000;

/** Teaches a circuit by example: choose a sound, show where on the pad it belongs, train, and play. */
class TeachPage {
  /** Each task keeps its own work. @type {Record<Task, Lesson>} */
  #lessons = { classify: { strokes: [] }, regress: { strokes: [] } };
  #note = 1;
  #isPlaying = false;
  #isTraining = false;
  #voice = new Voice();
  #pad = new Pad({ down: () => this.#begin(), move: () => this.#touch(), up: () => this.#end() });
  #task = select(
    [
      ["classify", "Classes: one of four notes"],
      ["regress", "Continuous: three controls"],
    ],
    { onchange: () => this.#switch() },
  );
  #notes = NOTES.map(({ name, colour }, at) => {
    const choice = button(name, () => this.#chooseNote(at + 1), { "aria-label": `Note ${name}` });
    choice.style.setProperty("--down", colour);
    return choice;
  });
  /** @type {HTMLInputElement[]} */
  #sliders = CONTROLS.map((_, at) =>
    h("input", {
      type: "range",
      min: 0,
      max: 1,
      step: 0.01,
      value: [0.3, 0.5, 0][at],
      oninput: () => this.#audition(),
      onchange: () => this.#voice.release(),
    }),
  );
  #noteRow = h("div", { class: "joined teach-notes" }, ...this.#notes);
  #sliderRows = h("div", {}, ...this.#sliders.map((slider, at) => field(CONTROLS[at], slider)));
  #teach = button("Add examples", () => this.#setPlaying(false));
  #play = button("Play the circuit", () => this.#setPlaying(true));
  #train = button("Train", () => this.#learn(), { class: "primary" });
  #saveCircuit = button("Save circuit", () => download("taught.gates", fromBase64(this.#lesson.survey?.circuit ?? "")));
  #needExamples = [
    button("Undo", () => this.#keepStrokes(-1)),
    button("Delete all", () => this.#keepStrokes(0)),
    button("Save examples", () => download("examples.csv", this.#csv())),
  ];
  #examples = h("p", { class: "figure" });
  #summary = h("p", { "aria-live": "polite" });
  #status = h("span", { class: "aside" });

  constructor() {
    const pad = panel("Pad", this.#pad.element);
    pad.firstElementChild?.append(this.#status);
    this.element = h(
      "div",
      { class: "sheet teach" },
      stylesheet(import.meta.resolve("./page.css")),
      pad,
      h(
        "div",
        { class: "sheet" },
        h("div", { class: "joined" }, this.#teach, this.#play),
        panel("1. Choose a sound", field("Outputs", this.#task), this.#noteRow, this.#sliderRows),
        panel(
          "2. Show where it belongs",
          h("p", { class: "hint" }, "Drag on the pad. Then choose another sound, and drag somewhere else."),
          this.#examples,
          row(...this.#needExamples),
        ),
        panel(
          "3. Train, and play",
          this.#summary,
          row(
            this.#train,
            this.#saveCircuit,
            fileButton("Open", (file) => this.open(file)),
          ),
          h("p", { class: "hint" }, "For a sensor of your own, gatebeat osc does the same over OSC."),
        ),
      ),
    );
    new ResizeObserver(() => this.draw()).observe(this.#pad.element);
  }

  async restore() {
    const kept = await recall(KEY);
    if (kept) {
      this.#lessons = kept.lessons;
      this.#task.value = kept.task;
    }
    this.#switch();
    return this;
  }

  /** @param {File} file a circuit of two inputs */
  async open(file) {
    const survey = await call("teach/open", {}, { body: file });
    this.#adopt(survey.answers[0].length === 1 ? "classify" : "regress", survey);
  }

  draw() {
    this.#pad.draw(this.#lesson.strokes);
  }

  hide() {
    this.#voice.release();
  }

  get #lesson() {
    return this.#lessons[/** @type {Task} */ (this.#task.value)];
  }

  /** The outputs that examples are being given for. */
  get #wanted() {
    return this.#task.value === "classify" ? [this.#note] : this.#sliders.map((slider) => slider.valueAsNumber);
  }

  get #exampleCount() {
    return this.#lesson.strokes.reduce((sum, { places }) => sum + places.length, 0);
  }

  #begin() {
    if (!this.#isPlaying) {
      this.#lesson.strokes.push({ outputs: this.#wanted, places: [] });
    }
    return this.#touch();
  }

  #touch() {
    const { strokes, survey } = this.#lesson;
    if (!this.#isPlaying) {
      if (this.#exampleCount >= MOST_EXAMPLES) {
        throw new Error(`The page holds at most ${count(MOST_EXAMPLES)} examples. Undo or delete some.`);
      }
      strokes.at(-1)?.places.push(this.#pad.place);
    }
    const outputs = this.#isPlaying && survey ? answerAt(survey, this.#pad.place) : this.#wanted;
    this.#show();
    this.#status.textContent = wordsOf(outputs);
    return this.#voice.play(controlsOf(outputs));
  }

  #end() {
    this.#voice.release();
    this.#keep();
  }

  /** @param {number} note */
  #chooseNote(note) {
    this.#note = note;
    this.#setPlaying(false);
  }

  #audition() {
    this.#setPlaying(false);
    return this.#voice.play(this.#wanted);
  }

  /** @param {number} end */
  #keepStrokes(end) {
    this.#lesson.strokes = this.#lesson.strokes.slice(0, end);
    this.#keep();
    this.#setPlaying(false);
  }

  /** As `gatebeat osc` keeps them. */
  #csv() {
    const header = ["input_1", "input_2", ...this.#wanted.map((_, at) => `output_${at + 1}`)];
    const rows = this.#lesson.strokes.flatMap(({ outputs, places }) =>
      places.map((place) => [...place.map((share) => share.toFixed(4)), ...outputs]),
    );
    return [header, ...rows].map((cells) => `${cells.join(",")}\n`).join("");
  }

  async #learn() {
    const task = /** @type {Task} */ (this.#task.value);
    if (new Set(this.#lesson.strokes.map(({ outputs }) => outputs.join())).size < 2) {
      throw new Error("All the examples are of one sound. Choose another, and drag somewhere else on the pad.");
    }
    this.#isTraining = true;
    this.#show();
    try {
      this.#adopt(task, await call("teach/train", { task }, { body: new File([this.#csv()], "examples.csv") }));
    } finally {
      this.#isTraining = false;
      this.#show();
    }
  }

  /**
   * @param {Task} task
   * @param {Survey} survey
   */
  #adopt(task, survey) {
    this.#lessons[task].survey = survey;
    this.#task.value = task;
    this.#switch();
  }

  #switch() {
    this.#pad.setSurvey(this.#lesson.survey);
    this.#keep();
    this.#setPlaying(Boolean(this.#lesson.survey));
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.#isPlaying = isPlaying;
    this.#status.textContent = isPlaying ? "Drag to play" : "Drag to add examples";
    this.#show();
  }

  #keep() {
    keep(KEY, { lessons: this.#lessons, task: this.#task.value });
  }

  #show() {
    const { survey } = this.#lesson;
    const examples = this.#exampleCount;
    this.#noteRow.hidden = this.#task.value !== "classify";
    this.#sliderRows.hidden = !this.#noteRow.hidden;
    for (const [at, choice] of this.#notes.entries()) {
      press(choice, at + 1 === this.#note);
    }
    press(this.#teach, !this.#isPlaying);
    press(this.#play, this.#isPlaying);
    this.#play.disabled = !survey;
    this.#saveCircuit.disabled = !survey;
    this.#train.disabled = examples === 0 || this.#isTraining;
    for (const control of this.#needExamples) {
      control.disabled = examples === 0;
    }
    this.#examples.textContent = `${count(examples)} ${examples === 1 ? "example" : "examples"}`;
    this.#summary.textContent = this.#isTraining ? "Training…" : (survey?.summary ?? "Nothing yet");
  }
}

export function mount() {
  return new TeachPage().restore();
}
