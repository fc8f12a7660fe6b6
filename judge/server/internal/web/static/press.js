// The pane of press, by correspondent.

import { ask, sendsText } from "./api.js";
import { button, byId, element, fill, find, named, when } from "./dom.js";

/** @import {Answer, Letter, Page, Pane} from "./types.js" */

const everyone = "Everyone";
const grey = "Grey";

/**
 * @param {Page} page
 * @returns {Pane}
 */
export function pressPane(page) {
  const form = find("#press-form", HTMLFormElement);
  const hidden = find("#press-form [name=grey]", HTMLInputElement);
  const status = byId("press-status");
  /** @type {Letter[]} */
  let letters = [];
  /** @type {string | undefined} */
  let chosen;
  /** @type {Map<string | undefined, string>} what was being written to each, so that it cannot go to another */
  const drafts = new Map();

  const box = sendsText(form, status, async (text, id) => {
    /** @type {Answer} */
    const answer = await ask(`${page.base}/press`, { to: chosen === everyone ? "" : chosen, grey: hidden.checked, text, id });
    status.textContent = answer.result === "ok" ? "Sent." : `Not sent: ${answer.problems?.join(" ") ?? answer.text}`;
    await page.refresh();
    return answer.result === "ok";
  });

  /** @param {string} name */
  function choose(name) {
    drafts.set(chosen, box.value);
    [chosen, box.value, status.textContent] = [name, drafts.get(name) ?? "", ""];
    box.dispatchEvent(new Event("input", { bubbles: true }));
    show();
  }

  function show() {
    const { powers, power, started } = page.view;
    const writable = [everyone, ...(started ? powers.map((p) => p.name).filter((name) => name !== power) : []), "GM"];
    const chips = [...new Set([...writable, ...letters.map((l) => l.with)])].map((name) => {
      const count = letters.filter((l) => l.with === name).length;
      const chip = button("", () => choose(name), ...named(powers, name), ...(count ? [element("span", "count", String(count))] : []));
      chip.ariaPressed = String(name === chosen);
      return chip;
    });
    fill(byId("correspondents"), chips);
    const thread = letters
      .filter((l) => l.with === chosen)
      .map((l) => element("li", l.mine ? "mine" : "", element("p", "small", `${l.heading} · ${when(l.at)}`), element("p", "words", l.text)));
    const hint = chosen === grey ? [element("p", "small", "To answer grey press, reply to its mail.")] : [];
    byId("letters").replaceChildren(...thread, ...hint);
    form.hidden = !chosen?.split(", ").every((name) => writable.includes(name));
    byId("press-to").textContent = `To ${chosen === everyone ? "everyone" : chosen}`;
  }

  return async () => {
    const before = letters.length;
    letters = await ask(`${page.base}/press.json`);
    chosen ??= letters.at(-1)?.with ?? everyone;
    show();
    if (letters.length !== before) form.scrollIntoView({ block: "nearest" });
  };
}
