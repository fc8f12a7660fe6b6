// Walks the judge's tree of legal choices, by taps on the map or on buttons. It knows no rule.

import { wordsOf } from "./api.js";
import { button, byId, element } from "./dom.js";

/** @import {WorldMap} from "./map.js" */
/** @import {Choice} from "./types.js" */

/**
 * @typedef {object} Offer
 * @property {string} name changes when a walk that has begun can no longer be finished
 * @property {Choice} root
 * @property {(after: string) => Promise<Choice>} expand
 * @property {(order: string) => void} give
 */

/** @param {Choice[]} choices */
const placesOf = (choices) => choices.flatMap((c) => c.at || []);

export class Chooser {
  /** @type {Offer | undefined} */
  #offer;
  /** @type {Choice[]} */
  #path = [];
  /** Counts the steps, so that the answer to one that has been overtaken is dropped. */
  #steps = 0;
  /** @type {Element | null} */
  #opener = null;

  /** @param {WorldMap} map */
  constructor(map) {
    this.map = map;
    byId("chooser-back").addEventListener("click", () => this.#walk(this.#path.slice(0, -1)));
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && this.#path.length) this.#walk([]);
    });
  }

  /** @param {Offer} offer */
  offer(offer) {
    const same = offer.name === this.#offer?.name;
    this.#offer = offer;
    this.map.onTap = (at, unit) => this.#tap(at, unit);
    if (!same || !this.#path.length) this.#walk([]);
  }

  close() {
    this.#offer = undefined;
    this.map.onTap = (at) => this.map.say(this.map.nameOf(at));
    this.#walk([]);
  }

  /**
   * @param {Choice} choice
   * @param {Choice[]} [before] the choices that led to it
   */
  async pick(choice, before = []) {
    const offer = this.#offer;
    const step = ++this.#steps;
    if (choice.order) {
      this.#walk([]);
      offer?.give(choice.order);
      return;
    }
    try {
      const more = choice.after ? await offer?.expand(choice.after) : choice;
      if (step !== this.#steps) return;
      this.#walk([...before, { ...choice, ask: more?.ask ?? "", next: more?.next ?? [] }]);
      this.map.reveal([...placesOf(this.#path), ...placesOf(more?.next ?? [])]);
    } catch (error) {
      this.map.say(wordsOf(error));
    }
  }

  /** The choices that a tap on the map may mean: the next ones, and the targets of the usual action. */
  get #tappable() {
    const next = (this.#path.at(-1) ?? this.#offer?.root)?.next ?? [];
    return [...next, ...(next.find((c) => c.usual)?.next ?? [])];
  }

  /**
   * @param {number} at
   * @param {string} [unit]
   */
  #tap(at, unit) {
    let before = this.#path;
    let hit = this.#tappable.filter((c) => c.at === at);
    if (!hit.length && before.length === 1 && before[0]?.at) {
      // Having only picked a unit, a tap elsewhere lets go of it, and may pick another.
      const same = before[0].at === at;
      this.#walk([]);
      before = [];
      hit = same ? [] : this.#tappable.filter((c) => c.at === at);
    }
    const named = before.length ? [] : hit.filter((c) => c.label === unit);
    const [only, another] = named.length === 1 ? named : hit;
    if (!only) this.map.say(before.length ? `${this.map.nameOf(at) || "That"} is not one of the choices.` : this.map.nameOf(at));
    else if (!another) this.pick(only, before);
    else this.#walk([...before, { label: this.map.nameOf(at), ask: "Which do you mean?", next: hit }]);
  }

  /** @param {Choice[]} path */
  #walk(path) {
    const began = !this.#path.length && path.length;
    const ended = this.#path.length && !path.length;
    if (began) this.#opener = document.activeElement;
    if (path.length || ended) this.#steps++;
    this.#path = path;
    const current = path.at(-1);
    byId("chooser").hidden = !current;
    if (!current) {
      const due = this.#tappable.filter((c) => c.due);
      this.map.light({ due: placesOf(due) });
      this.map.say(due.length ? (this.#offer?.root.ask ?? "") : "");
      if (ended && this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
      return;
    }
    const next = current.next ?? [];
    this.map.light({ target: placesOf(this.#tappable), chosen: placesOf(path) }, true);
    this.map.say(placesOf(this.#tappable).length ? (current.ask ?? "") : "");
    byId("chooser-title").textContent = path.map((c) => c.label).join(" › ");
    byId("chooser-ask").textContent = current.ask ?? "";
    const list = byId("chooser-list");
    list.classList.toggle("wordy", next.some((c) => !c.at && (c.note?.length ?? 0) > 30));
    list.replaceChildren(...next.map((c) => button("", () => this.pick(c, path), c.label, " ", element("span", "", c.note ?? ""))));
    byId("panel").scrollTop = 0;
    byId("chooser-title").focus({ preventScroll: true });
  }
}
