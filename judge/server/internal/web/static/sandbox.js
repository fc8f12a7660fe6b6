// The pane in which phases are only tried. The judge keeps nothing of it, so each request holds every line.

import { ask, wordsOf } from "./api.js";
import { byId, callouts, element, fill, find, named, orderRows, turnOf } from "./dom.js";
import { pointOut } from "./history.js";

/** @import {Chooser} from "./chooser.js" */
/** @import {Page, Pane, Trial} from "./types.js" */

/**
 * @param {Page} page
 * @param {Chooser} chooser
 * @returns {Pane}
 */
export function sandboxPane(page, chooser) {
  const { map } = chooser;
  const play = find("#sandbox-play", HTMLButtonElement);
  const back = find("#sandbox-back", HTMLButtonElement);
  /** @type {string[][]} the turns that have been played */
  let past = [];
  /** @type {string[]} */
  let lines = [];
  /** The real phase and orders that the trial began from. */
  let start = "";
  let touched = false;
  /** Each change waits for the one before, since it starts from that one's lines. */
  let latest = Promise.resolve();
  /** @type {Set<string>} */
  const unfolded = new Set([page.view.power]);

  /** @param {() => string[][]} change gives the turns to try */
  function attempt(change) {
    latest = latest.then(async () => {
      try {
        const turns = change();
        /** @type {Trial} */
        const trial = await ask(`${page.base}/sandbox`, { phase: page.view.next, turns });
        [past, lines] = [turns.slice(0, -1), trial.orders];
        if (page.pane === "sandbox") show(trial);
      } catch (error) {
        byId("sandbox-notes").replaceChildren(...callouts("bad", [wordsOf(error)]));
      }
    });
    return latest;
  }

  /** @param {() => string[][]} change */
  function alter(change) {
    touched = true;
    attempt(change);
  }

  function reset() {
    const { power, orders, next } = page.view;
    [start, touched] = [next, false];
    return attempt(() => [orders.map((line) => `${power}: ${line}`)]);
  }

  /** @param {Trial["sides"][number]} side */
  function sideOf({ power, choices }) {
    /** @param {string} line */
    const withdraw = (line) => alter(() => [...past, lines.filter((_, i) => i !== lines.indexOf(line))]);
    const rows = choices.flatMap((choice) => orderRows(choice, () => chooser.pick(choice), withdraw, `${power}: `));
    const count = choices.flatMap((choice) => choice.given ?? []).length;
    const summary = element("summary", "", ...named(page.view.powers, power), element("span", "small", count ? ` · ${count} given` : ""));
    const side = element("details", "", summary, element("ul", "order-list", ...rows));
    side.open = unfolded.has(power);
    side.addEventListener("toggle", () => (side.open ? unfolded.add(power) : unfolded.delete(power)));
    return side;
  }

  /** @param {Trial} trial */
  function show(trial) {
    const { view } = page;
    // The arrows of the phase just played stay up until the next is being ordered.
    const played = trial.orders.length ? undefined : trial.played;
    byId("sandbox-title").textContent = `Sandbox: ${trial.phase || "the game is over"}`;
    play.disabled = !trial.phase;
    back.disabled = !past.length;
    byId("sandbox-notes").replaceChildren(...callouts("bad", trial.problems));
    const told = played && { ...played, results: played.results.filter((r) => r.tone !== "neutral") };
    const account = told ? turnOf(told, view.powers, view.power, (result) => pointOut(map, result)) : [];
    byId("sandbox-played").replaceChildren(...(told ? [element("h3", "", `If ${told.phase} went so:`), ...account, element("h2", "", "Next")] : []));
    const ownFirst = trial.sides.toSorted((a, b) => Number(b.power === view.power) - Number(a.power === view.power));
    fill(byId("sandbox-sides"), ownFirst.map(sideOf));
    map.draw(played?.overlay ?? trial.overlay);
    chooser.offer({
      name: `sandbox ${past.length} ${trial.phase}`,
      root: { label: "", next: trial.sides.flatMap((side) => side.choices.map((c) => ({ ...c, due: Boolean(c.due) && !trial.phase.endsWith("Movement") }))) },
      expand: (after) => ask(`${page.base}/sandbox`, { phase: view.next, turns: [...past, lines], after }),
      give: (order) => alter(() => [...past, [...lines, ...order.split("\n")]]),
    });
  }

  play.addEventListener("click", () => alter(() => [...past, lines, []]));
  back.addEventListener("click", () => alter(() => (past.length ? past : [lines])));
  byId("sandbox-reset").addEventListener("click", reset);

  return () => (touched && start === page.view.next ? attempt(() => [...past, lines]) : reset());
}
