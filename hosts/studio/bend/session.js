import { settings } from "../frame/settings.js";
import { follow, keep } from "../frame/store.js";
import { count } from "../frame/words.js";
import { foldHolds, SILENCE, sizeOf } from "./circuit.js";

/** @import { Circuit } from "./circuit.js" */

/**
 * @typedef {object} Patch
 * @property {string} name
 * @property {Circuit} circuit
 * @property {{code: string, mode: string, rate: number}} [song] the bytebeat that it came from
 * @property {string} [refusal] why that has no circuit, in which case it is streamed and the circuit only holds its rate
 */

/**
 * What one finger holds for the moment.
 * @typedef {object} Touch
 * @property {Iterable<number>} gates
 * @property {number | undefined} value none releases them
 * @property {boolean} [yields] whether a gate that is held already keeps its value, as under the pad
 */

/** @typedef {{past: Patch[], patch: Patch, future: Patch[], snapshots: (Patch | undefined)[]}} Kept */

const MOST_STEPS = 200;
/** Bounds the history of a large circuit, since all of it is written out after each edit. */
const MOST_KEPT_GATES = 2 ** 20;
const LEAST_STEPS = 4;
const MERGE_MILLISECONDS = 1000;

/** The fastest clock that the browser keeps up with. @param {Circuit} circuit */
export function mostRate(circuit) {
  return Math.min(settings.mostRate, Math.floor((settings.mostGateRate * (circuit.bank?.hop ?? 1)) / sizeOf(circuit)));
}

/** The circuit being played, its history and its snapshots. It fires "change" when the sound has to change. */
export class Session extends EventTarget {
  /** Whether a touch stays when the finger lifts. */
  latched = false;
  /** All that is held now, latched or for the moment. @type {Map<number, number>} */
  holds = new Map();
  /** The circuit with those folded in. */
  sounding = SILENCE;

  #key;
  #kept;
  /** @type {Map<string, Touch>} */
  #touches = new Map();
  #lastEdit = { kind: "", at: 0 };
  #keeping = 0;

  /**
   * @param {string} key where the browser keeps it
   * @param {Kept} kept
   */
  constructor(key, kept = { past: [], patch: { name: "", circuit: SILENCE }, future: [], snapshots: [] }) {
    super();
    this.#key = key;
    this.#kept = kept;
    this.#changed();
    // Or the next edit here would be written over the other tab's history and snapshots.
    follow(key, (newer) => {
      this.#kept = newer;
      this.#changed();
    });
  }

  get patch() {
    return this.#kept.patch;
  }

  get circuit() {
    return this.#kept.patch.circuit;
  }

  get isBlank() {
    return this.patch.name === "";
  }

  get canUndo() {
    return this.#kept.past.length > 0;
  }

  get canRedo() {
    return this.#kept.future.length > 0;
  }

  /** Starts from this patch, unless there is work to go on with. @param {Patch} patch */
  begin(patch) {
    if (this.isBlank) {
      this.load(patch);
    }
  }

  /**
   * Replaces the patch, in one step of undo.
   * @param {Patch} patch
   * @param {string} kind steps of one kind in quick succession, as from a slider, are undone together
   */
  load(patch, kind = "") {
    requireFit(patch.circuit);
    const { past, future } = this.#kept;
    const merges = kind && kind === this.#lastEdit.kind && performance.now() - this.#lastEdit.at < MERGE_MILLISECONDS;
    if (!merges && !this.isBlank) {
      past.push(this.patch);
    }
    const size = () => past.reduce((sum, old) => sum + sizeOf(old.circuit), 0);
    while (past.length > MOST_STEPS || (past.length > LEAST_STEPS && size() > MOST_KEPT_GATES)) {
      past.shift();
    }
    future.length = 0;
    this.#become(patch, kind);
  }

  /**
   * @param {Circuit} circuit
   * @param {string} kind as for `load`
   */
  edit(circuit, kind = "") {
    this.load({ ...this.patch, circuit }, kind);
  }

  undo() {
    this.#step(this.#kept.past, this.#kept.future);
  }

  redo() {
    this.#step(this.#kept.future, this.#kept.past);
  }

  /**
   * @param {string} finger
   * @param {Touch} touch
   */
  touch(finger, touch) {
    this.#touches.set(finger, touch);
    this.#changed();
  }

  /** @param {string} finger */
  lift(finger) {
    const touch = this.#touches.get(finger);
    this.#touches.delete(finger);
    if (touch && this.latched && [...touch.gates].length > 0) {
      this.hold(touch);
    } else if (touch) {
      this.#changed();
    }
  }

  /** Latches. @param {Touch} touch */
  hold(touch) {
    this.edit({ ...this.circuit, holds: this.#overlay([touch]) });
  }

  /** @param {number} slot */
  snapshot(slot) {
    return this.#kept.snapshots[slot];
  }

  /** Stores what is heard, touches included. @param {number} slot */
  store(slot) {
    this.#kept.snapshots[slot] = { ...this.patch, circuit: { ...this.circuit, holds: this.holds } };
    this.#become(this.patch);
  }

  /**
   * @param {Patch[]} from
   * @param {Patch[]} to
   */
  #step(from, to) {
    const patch = from.pop();
    if (patch) {
      to.push(this.patch);
      this.#become(patch);
    }
  }

  /** @param {Patch} patch */
  #become(patch, kind = "") {
    this.#lastEdit = { kind, at: performance.now() };
    this.#kept.patch = patch;
    this.#changed();
    clearTimeout(this.#keeping);
    this.#keeping = setTimeout(() => keep(this.#key, this.#kept));
  }

  #changed() {
    this.holds = this.#overlay(this.#touches.values());
    this.sounding = foldHolds(this.circuit, this.holds);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Iterable<Touch>} touches */
  #overlay(touches) {
    const holds = new Map(this.circuit.holds);
    for (const { gates, value, yields } of touches) {
      for (const gate of gates) {
        if (value === undefined) {
          holds.delete(gate);
        } else if (gate < sizeOf(this.circuit) && !(yields && holds.has(gate))) {
          holds.set(gate, value);
        }
      }
    }
    return holds;
  }
}

/** @param {Circuit} circuit */
function requireFit(circuit) {
  if (sizeOf(circuit) > settings.mostGates || circuit.outputs.length > settings.mostOutputs) {
    throw new Error(
      `A browser takes at most ${count(settings.mostGates)} gates and ${count(settings.mostOutputs)} output wires.`,
    );
  }
  if (!(circuit.rate >= 1 && circuit.rate <= mostRate(circuit))) {
    throw new Error(
      `The rate of this circuit must be from 1 to ${count(mostRate(circuit))} Hz for a browser to keep up.`,
    );
  }
}
