// Orders that the judge has not yet said that it has. They outlast a reload, and go in the order in which they were given.

import { ask, newID, Trouble, wordsOf } from "./api.js";

/** @import {Answer, Page} from "./types.js" */
/** @typedef {{id: string, text: string, phase: string, shown: string}} Unsaved */

export class Queue {
  /** @type {Unsaved[]} */
  waiting = [];
  /** Why the first of them has not gone, if it has been tried. */
  trouble = "";
  /** @type {string[]} why the judge refused what it did of the last orders */
  problems = [];
  #sending = false;

  /**
   * @param {Page} page
   * @param {() => void} changed
   */
  constructor(page, changed) {
    this.page = page;
    this.changed = changed;
    this.key = `unsaved ${page.base} ${page.view.power}`;
    this.waiting = JSON.parse(sessionStorage.getItem(this.key) ?? "[]");
    addEventListener("beforeunload", (event) => {
      if (this.trouble && page.view.signed_in) event.preventDefault();
    });
    addEventListener("online", () => this.flush());
    setInterval(() => this.flush(), 3000);
  }

  /**
   * @param {string} text
   * @param {string} shown what to list until it is saved
   */
  add(text, shown) {
    this.problems = [];
    this.waiting.push({ id: newID(), text, shown, phase: this.page.view.next });
    this.#keep();
    this.flush();
  }

  #keep() {
    sessionStorage.setItem(this.key, JSON.stringify(this.waiting));
    this.changed();
  }

  async flush() {
    const [first] = this.waiting;
    if (!first || this.#sending) return;
    this.#sending = true;
    try {
      /** @type {Answer} */
      const answer = await ask(`${this.page.base}/say`, { id: first.id, text: first.text, phase: first.phase });
      this.problems.push(...(answer.problems ?? []));
    } catch (error) {
      if (error instanceof Trouble && (error.passing || error.status === 401)) {
        this.trouble = error.message;
        this.#sending = false;
        this.changed();
        return;
      }
      this.problems.push(`${first.shown}: ${wordsOf(error)}`);
    }
    // It is listed as unsaved until the page shows it among the saved ones.
    await this.page.refresh();
    this.waiting.shift();
    this.trouble = "";
    this.#sending = false;
    this.#keep();
    this.flush();
  }
}
