// The parts that make one page look and work like the next.
import { button, field, h, select } from "./dom.js";
import { download, stem } from "./files.js";
import { keep, recall } from "./store.js";

/**
 * The line that says what may be dropped.
 * @param {string} wanted such as "a sound"
 */
export function dropHint(wanted) {
  return h("p", { class: "hint" }, `Drop ${wanted} anywhere on this page.`);
}

/** The file that a page works on. The browser keeps it, and the page's hint names it. */
export class OpenFile {
  /** @type {File | undefined} */
  file;
  #key;
  #name = h("b");

  /**
   * @param {string} key where the browser keeps it
   * @param {string} wanted as for `dropHint`
   */
  constructor(key, wanted) {
    this.#key = key;
    this.hint = dropHint(wanted);
    this.hint.prepend(this.#name);
  }

  get stem() {
    return stem(this.file?.name ?? "");
  }

  /** @param {File} [usual] for when none was kept */
  async restore(usual) {
    this.#show((await recall(this.#key)) ?? usual);
  }

  /** @param {File} file */
  async take(file) {
    // A copy, since the file on disk may be gone by the next reload.
    this.#show(new File([await file.arrayBuffer()], file.name));
    keep(this.#key, this.file);
  }

  /** @param {File | undefined} file */
  #show(file) {
    this.file = file;
    this.#name.textContent = file ? `${file.name} · ` : "";
  }
}

/** A choice of format, and the Save button that goes with it. */
export class Saver {
  /**
   * @param {[string, string][]} formats the value and the label of each
   * @param {(format: string) => Promise<[name: string, content: Blob] | undefined>} make gives nothing if it was stopped
   */
  constructor(formats, make) {
    this.format = select(formats);
    this.button = button("Save", async () => {
      const made = await make(this.format.value);
      return made && download(...made);
    });
    this.element = h("div", { class: "tied end" }, field("Format", this.format), this.button);
  }
}

/**
 * A page's own styles.
 * @param {string} href
 * @param {() => unknown} onload
 */
export function stylesheet(href, onload = () => {}) {
  return h("link", { rel: "stylesheet", href, onload });
}
