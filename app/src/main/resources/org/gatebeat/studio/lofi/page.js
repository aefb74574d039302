import { button, columns, field, h, numberInput, panel, press, row, select } from "../frame/dom.js";

import { attempt } from "../frame/messages.js";
import { Playback } from "../frame/playback.js";
import { call } from "../frame/server.js";
import { Saver, stylesheet } from "../frame/sheet.js";
import { keepControls } from "../frame/store.js";
import { TaskBar } from "../frame/task.js";
import { NowPlaying } from "./now-playing.js";
import { OwnFiles } from "./own-files.js";

/** @import { Track } from "./now-playing.js" */

/** Each format's name for the studio, its label, and how its file's name ends. */
const FORMATS = [
  ["wav", "WAV", "wav"],
  ["flac", "FLAC", "flac"],
  ["mp3", "MP3", "mp3"],
  ["midi", "MIDI", "mid"],
  ["stems", "Stems", "stems.zip"],
  ["chart", "Chord chart", "txt"],
];

/** The radio. The studio streams its sound, and describes each track by its seed. */
class LofiPage {
  #view = new NowPlaying();
  #files = new OwnFiles(() => this.#tune());
  #task = new TaskBar("lofi task", () => {});
  #play = button("Play", () => (this.#playback ? Playback.stop() : this.#tune(true)), {
    class: "primary play",
    "aria-pressed": "false",
  });
  #options;
  #saver = new Saver(
    FORMATS.map(([name, label]) => [name, label]),
    () => this.#render(),
  );
  #saving = {
    format: this.#saver.format,
    length: h("input", { type: "number", min: 1, placeholder: "as played" }),
    loop: h("input", { type: "checkbox" }),
  };
  /** @type {() => Record<string, string>} */
  #values = () => ({});
  /** The options that the track was made with. @type {Record<string, string>} */
  #station = {};
  /** @type {Track | undefined} */
  #track;
  /** Where in the stream the track starts, in seconds. */
  #start = 0;
  /** Whichever request for a track is the latest, until it is answered. @type {Promise<Track> | undefined} */
  #asking;
  /** @type {Playback | undefined} */
  #playback;

  /** @param {{moods: string[], keys: string[]}} settings */
  constructor({ moods, keys }) {
    const onchange = () => this.#tune();
    this.#options = {
      mood: select([["", "any"], ...moods], { onchange }),
      key: select([["", "any"], ...keys], { onchange }),
      tempo: numberInput("70–92", { min: 40, max: 160, onchange }),
      swing: numberInput("55–62", { min: 50, max: 75, onchange }),
      seed: h("input", { type: "number", min: 0, class: "long", placeholder: "fresh", onchange }),
      chords: h("input", { type: "text", placeholder: "| Dm7 G7 | Cmaj7 |", spellcheck: "false", onchange }),
      continued: h("input", { type: "checkbox", onchange }),
    };
    const { mood, key, tempo, swing, seed, chords, continued } = this.#options;
    const { length, loop } = this.#saving;
    const ownChords = field("Your chords", chords);
    ownChords.classList.add("lofi-wide");
    const next = button("Next track", () => this.#skip());
    this.element = h(
      "div",
      { class: "sheet lofi" },
      stylesheet(import.meta.resolve("./page.css")),
      panel(
        "Now playing",
        h("div", { class: "row lofi-now" }, row(this.#play, next), this.#view.chord, this.#view.summary),
        ...this.#view.parts,
      ),
      panel(
        "Options",
        row(
          field("Mood", mood),
          field("Key", key),
          field("Tempo", tempo),
          field("Swing, %", swing),
          field("Seed", seed),
          ownChords,
          field("Go on from them", continued),
        ),
      ),
      columns(
        panel("Your sounds", ...this.#files.parts),
        panel(
          "Keep this track",
          row(field("Seconds of sound", length), field("Loop", loop), this.#saver.element),
          this.#task.element,
        ),
      ),
    );
  }

  async restore() {
    this.#values = await keepControls("lofi options", { ...this.#options, ...this.#saving });
    attempt(() => this.#files.ask().then(() => this.#tune()));
    return this;
  }

  /** @param {File} file */
  open(file) {
    return this.#files.add(file);
  }

  hide() {
    Playback.stop();
  }

  draw() {
    if (!this.#track) {
      return;
    }
    const { roll, next } = this.#track;
    const seconds = this.#playback && this.#playback.seconds - this.#start;
    this.#view.draw(this.#track, seconds);
    if (seconds !== undefined && seconds >= roll.seconds && !this.#asking) {
      attempt(async () => {
        if (await this.#show({ ...this.#station, seed: String(next) })) {
          this.#start += roll.seconds;
        }
      });
    }
  }

  #skip() {
    this.#options.seed.value = String(this.#track?.next ?? "");
    return this.#tune();
  }

  /** Shows the track that the options ask for, and plays from its start if `listening`. */
  async #tune(listening = this.#playback !== undefined) {
    if ((await this.#show(this.#values())) && listening) {
      const playback = Playback.start("lofi/radio", this.#station);
      this.#start = 0;
      this.#listen(playback);
      playback.ended.then(() => this.#playback === playback && this.#listen(undefined));
    }
  }

  /** @param {Playback | undefined} playback */
  #listen(playback) {
    this.#playback = playback;
    press(this.#play, playback !== undefined);
  }

  /** Resolves to whether this is still the track that is wanted. @param {Record<string, string>} values */
  async #show(values) {
    const asking = call("lofi/track", values);
    this.#asking = asking;
    const track = await asking.catch((fault) => {
      Playback.stop();
      throw fault;
    });
    if (this.#asking !== asking) {
      return false;
    }
    this.#asking = undefined;
    this.#track = track;
    this.#station = { ...values, seed: String(track.seed) };
    this.#options.seed.value = this.#station.seed;
    this.#values();
    return true;
  }

  /** @returns {Promise<[string, Blob] | undefined>} */
  async #render() {
    const values = this.#values();
    const ending = FORMATS.find(([name]) => name === values.format)?.[2];
    const facts = await this.#task.run("lofi/download", values);
    return facts?.ready ? [`lofi-${values.seed}.${ending}`, await this.#task.fetch("file")] : undefined;
  }
}

/** @param {{moods: string[], keys: string[]}} settings */
export function mount(settings) {
  return new LofiPage(settings).restore();
}
