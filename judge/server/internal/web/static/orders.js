// The pane of the phase in hand: the reader's orders, and how the game stands.

import { ask } from "./api.js";
import { blockOf, button, byId, callouts, element, fill, find, orderRows, when } from "./dom.js";
import { Queue } from "./queue.js";

/** @import {Chooser} from "./chooser.js" */
/** @import {Board, Page, Pane, View} from "./types.js" */

/** @param {View} view */
function deadlineOf(view) {
  if (view.alone) return "Against bots, take your time.";
  if (!view.deadline) return "";
  const hours = (Date.parse(view.deadline) - Date.now()) / 3_600_000;
  const relative = new Intl.RelativeTimeFormat("en");
  if (Math.abs(hours) >= 48) return `Due ${when(view.deadline)}, ${relative.format(Math.round(hours / 24), "day")}`;
  if (Math.abs(hours) >= 2) return `Due ${when(view.deadline)}, ${relative.format(Math.trunc(hours), "hour")}`;
  return `Due ${when(view.deadline)}, ${relative.format(Math.trunc(hours * 60), "minute")}`;
}

/**
 * @param {View} view
 * @param {boolean} chooses
 */
function titleOf(view, chooses) {
  if (!view.started) return "Waiting for players";
  if (!view.next) return view.winner ? `${view.winner} has won` : "The game is over";
  if (!view.power) return "The powers are writing";
  if (!chooses) return "Nothing is due from you";
  return view.ready ? "All orders are in" : "Your orders";
}

/**
 * @param {Page} page
 * @param {Chooser} chooser
 * @returns {Pane}
 */
export function ordersPane(page, chooser) {
  /** @type {Board | undefined} */
  let board;
  /** @type {View | undefined} the view that the board goes with */
  let drawn;
  const queue = new Queue(page, list);
  const play = find("#play", HTMLButtonElement);
  const wait = find("#wait", HTMLInputElement);

  /**
   * Against bots a phase would be played at the last unit's order, with no time for a spell or second thoughts.
   * @param {string} text
   * @param {string} shown
   */
  const send = (text, shown) => queue.add(page.view.alone && !page.view.waits ? `${text}\nSET WAIT` : text, shown);

  wait.addEventListener("change", () => {
    const command = wait.checked ? "SET WAIT" : "SET NOWAIT";
    queue.add(command, command);
  });
  play.addEventListener("click", () => queue.add(`PROCESS ${page.view.next}`, "Playing the phase"));

  function showSaved() {
    const saved = byId("saved");
    const [tone, words] = queue.trouble || queue.problems.length ? ["bad", "Not saved"] : queue.waiting.length ? ["urgent", "Saving…"] : ["good", "✓ Saved"];
    saved.className = tone;
    saved.textContent = tone === "good" && !page.view.orders.length ? "" : words;
  }

  function list() {
    const { view } = page;
    const choices = board?.choices.next ?? [];
    byId("orders-title").textContent = titleOf(view, choices.length > 0);
    byId("deadline").textContent = view.next ? deadlineOf(view) : "";
    showSaved();
    byId("orders-notes").replaceChildren(
      ...callouts("bad", queue.trouble ? [`${queue.trouble} The orders marked below are not saved yet. This page keeps trying.`] : queue.problems),
      ...callouts("urgent", view.warnings),
      ...callouts("", view.comment ? [`From the GM: ${view.comment}`] : []),
    );
    const rows = choices.flatMap((choice) =>
      orderRows(choice, () => chooser.pick(choice), (line) => send(`CLEAR ${line}`, `Withdraw ${line}`)),
    );
    const unsaved = queue.waiting.map(({ shown }) =>
      element("li", "unsaved", button("", () => queue.flush(), shown, " ", element("span", "hint", "Not saved yet"))),
    );
    // While a save is only a moment away, the rows keep still under the finger.
    fill(byId("orders-list"), queue.trouble ? [...unsaved, ...rows] : rows);
    play.hidden = !view.alone || !view.next;
    play.disabled = queue.waiting.length > 0;
    play.className = view.ready ? "primary wide" : "wide";
    play.textContent = view.ready ? "Play the phase" : "Play it without the missing orders";
    byId("wait-label").hidden = view.alone || !choices.length;
    if (!queue.waiting.length) wait.checked = view.waits;
    byId("status").textContent = [board?.choices.note, view.status].filter(Boolean).join("\n\n");
  }

  return async () => {
    const { view } = page;
    // A choice that was offered for one phase must not be sent for the next.
    byId("orders").inert = drawn?.next !== view.next;
    if (byId("orders").inert) chooser.close();
    if (drawn !== view) {
      /** @type {Board} */
      const fresh = await ask(`${page.base}/board.json`);
      if (view !== page.view) return;
      [board, drawn] = [fresh, view];
      byId("standing").replaceChildren(...board.standing.map((block) => blockOf(block, view.powers, view.power)));
    }
    if (!board || page.pane !== "orders") return;
    byId("orders").inert = false;
    list();
    chooser.map.draw(board.overlay);
    chooser.offer({
      name: view.next,
      root: board.choices,
      expand: (after) => ask(`${page.base}/choices.json?${new URLSearchParams({ after })}`),
      give: (order) => {
        chooser.map.lost = order.includes("\n"); // several at once may be anywhere
        send(order, order);
      },
    });
  };
}
