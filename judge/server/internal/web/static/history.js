// The pane of the phases that have been played.

import { ask, wordsOf } from "./api.js";
import { byId, element, find, turnOf } from "./dom.js";

/** @import {WorldMap} from "./map.js" */
/** @import {Page, Pane, Result, Turn} from "./types.js" */

/**
 * What a tap on a province asks about: the orders given there, or else those that were aimed at it.
 * @param {Result[]} results
 * @param {number} at
 */
function resultsAt(results, at) {
  const failedInto = results.filter((r) => r.to === at && r.at !== at && r.tone === "bad");
  const here = [...results.filter((r) => r.at === at), ...failedInto];
  return (here.length ? here : results.filter((r) => at && r.to === at)).slice(0, 4);
}

/**
 * Points out one order on the map.
 * @param {WorldMap} map
 * @param {Result} result
 */
export function pointOut(map, result) {
  map.explain([result]);
  map.reveal([result.at, result.to]);
}

/**
 * @param {Page} page
 * @param {WorldMap} map
 * @returns {Pane}
 */
export function historyPane(page, map) {
  const slider = find("#history-slider", HTMLInputElement);
  const earlier = find("#earlier", HTMLButtonElement);
  const later = find("#later", HTMLButtonElement);
  const onward = byId("onward");
  let shown = page.view.turns;
  let known = shown;

  /** @param {number} n */
  async function show(n) {
    const { view } = page;
    shown = n;
    slider.max = String(view.turns);
    slider.value = String(n);
    slider.hidden = view.turns < 3;
    earlier.disabled = n <= 1;
    later.disabled = n >= view.turns;
    onward.hidden = !view.power || !view.next || !view.alone;
    onward.textContent = `On to ${view.next}`;
    if (!n) {
      byId("history-title").textContent = "History";
      byId("history-body").replaceChildren(element("p", "small", "No phase has been played yet."));
      return;
    }
    /** @type {Turn} */
    const turn = await ask(`${page.base}/turn.json?n=${n}`);
    if (n !== shown || page.pane !== "history") return;
    byId("history-title").textContent = turn.phase;
    byId("history-body").replaceChildren(...turnOf(turn, view.powers, view.power, (result) => pointOut(map, result)));
    map.draw(turn.overlay);
    map.light({});
    map.say(turn.results.some((r) => r.tone === "bad") ? "Tap a failed order for its reason." : "");
    map.onTap = (at) => {
      const results = resultsAt(turn.results, at);
      map.explain(results);
      if (!results.length) map.say(map.nameOf(at));
    };
  }

  /** @param {number} n */
  const step = (n) => show(n).catch((error) => map.say(wordsOf(error)));
  earlier.addEventListener("click", () => step(shown - 1));
  later.addEventListener("click", () => step(shown + 1));
  slider.addEventListener("change", () => step(slider.valueAsNumber));
  onward.addEventListener("click", () => page.open("orders"));

  // A new phase is not snatched from its reader. Against bots, retreats may follow at once, so it opens on the first new one.
  return (opening) => {
    const { turns, alone } = page.view;
    const fresh = alone ? known + 1 : turns;
    const wanted = known < turns && (opening || !shown) ? fresh : shown;
    known = turns;
    return show(Math.min(wanted, turns));
  };
}
