// One game's page: keeps the view up to date, and shows it in whichever pane is open.

import { ask, Trouble, wordsOf } from "./api.js";
import { Chooser } from "./chooser.js";
import { commandPane } from "./command.js";
import { byId, element, find } from "./dom.js";
import { historyPane } from "./history.js";
import { mailPane } from "./mail.js";
import { WorldMap } from "./map.js";
import { ordersPane } from "./orders.js";
import { pressPane } from "./press.js";
import { sandboxPane } from "./sandbox.js";
import { storyPane } from "./story.js";

/** @import {Page, Pane, View} from "./types.js" */

const { game = "", address, office } = document.body.dataset;
const base = `/g/${game}`;
const tabs = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#tabs button"))];
const map = document.getElementById("map") ? new WorldMap() : undefined;
const chooser = map && new Chooser(map);
/** @type {Record<string, Pane>} */
const panes = {};
/** Names the map whose ground is drawn, which the GM may change until the game starts. */
let ground = "";
/** Whether the open pane failed to show the view, and must try again. */
let behind = true;
let asked = 0;

/** @param {...(Node | string)} words none to take the alert down */
function alert(...words) {
  byId("alert").replaceChildren(...words);
  byId("alert").hidden = !words.length;
}

/** @param {unknown} error */
function complain(error) {
  behind = true;
  if (error instanceof Trouble && error.status === 401) {
    alert("You have been signed out. ", Object.assign(element("a", "", "Sign in again"), { href: `${base}/signin` }));
  } else {
    alert(wordsOf(error), error instanceof Trouble && error.passing ? " This page keeps trying." : "");
  }
}

/** @param {string} pane */
const flag = (pane) => page.pane !== pane && tabs.find((tab) => tab.dataset.pane === pane)?.classList.add("news");

/** @param {boolean} opening */
async function show(opening) {
  const { view } = page;
  behind = false;
  byId("phase").textContent = view.next || game;
  byId("seat").textContent = [view.next ? game : "", view.seat || "The public view"].filter(Boolean).join(" · ");
  if (map && ground !== `${view.map} ${view.started}`) {
    map.setGround(await ask(`${base}/map.json`));
    ground = `${view.map} ${view.started}`;
    // A pane that draws nothing has the board beside it.
    if (page.pane !== "orders") map.draw(/** @type {import("./types.js").Board} */ (await ask(`${base}/board.json`)).overlay);
  }
  await panes[page.pane]?.(opening);
}

/** @param {string} pane */
function open(pane) {
  page.pane = pane;
  chooser?.close();
  for (const tab of tabs) {
    const current = tab.dataset.pane === pane;
    tab.ariaCurrent = String(current);
    if (current) tab.classList.remove("news");
    byId(tab.dataset.pane ?? "").hidden = !current;
  }
  byId("panel").scrollTop = 0;
  history.replaceState(null, "", `#${pane}`);
  return show(true).catch(complain);
}

async function refresh() {
  const mine = ++asked;
  try {
    /** @type {View} */
    const view = await ask(`${base}/view.json`);
    if (mine !== asked) return;
    const was = page.view;
    const changed = JSON.stringify(view) !== JSON.stringify(was);
    if (changed) page.view = view;
    if (address && !view.signed_in) throw new Trouble(401, "");
    alert();
    if (view.letters > was.letters) flag("press");
    // A power's first units may be anywhere in the world.
    if (map && (view.turns === 1) !== (was.turns === 1) && view.turns < 2) map.lost = true;
    if (view.turns > was.turns && view.alone && page.pane === "orders") return await open("history");
    if (view.turns > was.turns) flag("history");
    if (changed || behind) await show(false);
  } catch (error) {
    complain(error);
  }
}

/** @returns {Promise<View>} */
async function firstView() {
  for (;;) {
    try {
      return await ask(`${base}/view.json`);
    } catch (error) {
      alert(wordsOf(error));
      await new Promise((resolve) => setTimeout(resolve, 3000));
    }
  }
}

// In the embedded post office an address is proof enough, so its games need no form.
if (office && !address && (await fetch(`${base}/signin`, { method: "POST", body: new URLSearchParams({ address: office }) })).ok) {
  location.reload();
}

/** @type {Page} */
const page = { base, view: await firstView(), pane: "", refresh, open };
/** @type {Record<string, () => Pane | undefined>} */
const makers = {
  orders: () => chooser && ordersPane(page, chooser),
  history: () => map && historyPane(page, map),
  sandbox: () => chooser && sandboxPane(page, chooser),
  press: () => pressPane(page),
  story: () => storyPane(page),
  command: () => commandPane(page),
  mail: () => mailPane(refresh),
};
for (const tab of tabs) {
  const name = tab.dataset.pane ?? "";
  panes[name] = makers[name]?.() ?? (() => {});
  tab.addEventListener("click", () => open(name));
}
alert();
const wanted = tabs.find((tab) => `#${tab.dataset.pane}` === location.hash) ?? find("#tabs button", HTMLElement);
await open(wanted.dataset.pane ?? "");

document.addEventListener("visibilitychange", () => document.hidden || refresh());
for (;;) {
  // Against bots, a phase with nothing for the player is played at once.
  await new Promise((resolve) => setTimeout(resolve, page.view.alone || behind ? 2000 : 10_000));
  if (!document.hidden) await refresh();
}
