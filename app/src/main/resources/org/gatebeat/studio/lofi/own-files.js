import { button, field, row, select } from "../frame/dom.js";
import { fileButton } from "../frame/files.js";
import { call } from "../frame/server.js";
import { dropHint } from "../frame/sheet.js";

/** @type {[string, string][]} */
const ROLES = [
  ["ambience", "Ambience"],
  ["loop", "Drum loop"],
  ["kick", "Kick"],
  ["snare", "Snare"],
  ["hat", "Hi-hat"],
  ["model", "Model"],
];

/** The user's sounds and model, which the studio holds for as long as it runs. */
export class OwnFiles {
  #role = select(ROLES);
  #list = row();
  #changed;

  /** @param {() => unknown} changed */
  constructor(changed) {
    this.#changed = changed;
    this.parts = [
      dropHint("a sound or a model"),
      row(
        field("Use a file as", this.#role),
        fileButton("Open a file", (file) => this.add(file)),
      ),
      this.#list,
    ];
  }

  /** @param {File} file */
  async add(file) {
    await this.ask({ role: /\.safetensors$/i.test(file.name) ? "model" : this.#role.value }, file);
    await this.#changed();
  }

  /**
   * Lists what the studio holds, after giving it a file for a role, or clearing the role.
   * @param {{role?: string}} values
   * @param {File} [body]
   */
  async ask(values = {}, body = undefined) {
    const names = await call("lofi/files", values, { body });
    const remove = (/** @type {string} */ role) => this.ask({ role }).then(this.#changed);
    this.#list.replaceChildren(
      ...ROLES.filter(([role]) => role in names).map(([role, label]) =>
        button(`${label}: ${names[role].slice(0, 24)} ✕`, () => remove(role), { title: "Stop using it" }),
      ),
    );
  }
}
