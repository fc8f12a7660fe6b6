// Building the page. Words only ever become text nodes, so nobody's text can become markup.

/** @import {Block, Choice, Item, Power, Result, Turn} from "./types.js" */

/**
 * Finds an element that the template must have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {() => unknown} press
 * @param {...(Node | string)} children
 */
export function button(className, press, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", press);
  return made;
}

/**
 * Replaces an element's content. If one of its buttons had the focus, the one in the same place gets it.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
export function fill(parent, children) {
  const focused = [...parent.querySelectorAll("button")].findIndex((b) => b.matches(":focus"));
  parent.replaceChildren(...children);
  const buttons = parent.querySelectorAll("button");
  buttons[Math.min(focused, buttons.length - 1)]?.focus({ preventScroll: true });
}

/** @param {string | number} time */
export const when = (time) =>
  new Date(time).toLocaleString(undefined, { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

/**
 * A power's name, after its badge if it has one.
 * @param {Power[]} powers
 * @param {string} name
 * @returns {(Node | string)[]}
 */
export function named(powers, name) {
  const power = powers.find((p) => p.name === name);
  if (!power) return [name];
  const badge = element("span", "badge");
  badge.dataset.initials = power.initials;
  badge.ariaHidden = "true";
  badge.style.background = power.colour;
  badge.style.color = power.text;
  return [badge, name];
}

/** @param {Item} item */
const worded = (item) => (item.term ? [element("b", "", item.term), " ", item.says] : [item.says]);

/** @param {Item[]} items */
export const itemList = (items) => element("ul", "items", ...items.map((item) => element("li", item.tone, ...worded(item))));

/**
 * @param {string} tone
 * @param {string[]} notes
 */
export const callouts = (tone, notes) => notes.map((note) => element("p", `callout ${tone}`, note));

/**
 * @param {Block} block
 * @param {Power[]} powers
 * @param {string} me
 */
export function blockOf(block, powers, me) {
  if (block.heading) return element("h2", "", block.heading);
  if (block.power) return element("h3", "", ...named(powers, block.power));
  if (block.items) return itemList(block.items);
  if (!block.rows) return element("p", "small", block.text ?? "");
  const rows = block.rows.map((cells, i) =>
    element("tr", cells[0] === me ? "mine" : "", ...cells.map((cell) => element(i ? "td" : "th", "", ...named(powers, cell)))),
  );
  return element("table", "", ...rows);
}

/**
 * A phase as its report tells it, the reader's own orders first.
 * @param {Turn} turn
 * @param {Power[]} powers
 * @param {string} me
 * @param {(result: Result) => void} point
 */
export function turnOf(turn, powers, me, point) {
  /** @param {string} power */
  const side = (power) => {
    const results = turn.results.filter((r) => r.power === power);
    const rows = results.map((r) => element("li", r.tone, button("", () => point(r), ...worded(r))));
    return rows.length ? [element("h3", "", ...named(powers, power)), element("ul", "items", ...rows)] : [];
  };
  const others = [...new Set(turn.results.map((r) => r.power))].filter((power) => power !== me);
  return [
    ...(turn.gist.length ? [element("div", "callout", itemList(turn.gist))] : []),
    ...side(me),
    ...(turn.events.length ? [element("h3", "", "Events"), itemList(turn.events)] : []),
    ...others.flatMap(side),
  ];
}

/**
 * A row for each order that began with a choice, and one for the choice itself if it still wants one.
 * @param {Choice} choice
 * @param {() => void} pick
 * @param {(line: string) => void} withdraw
 * @param {string} [prefix] what each line starts with that need not be shown
 */
export function orderRows(choice, pick, withdraw, prefix = "") {
  const rows = (choice.given ?? []).map((line) => {
    const cross = button("withdraw", () => withdraw(line), "×");
    cross.ariaLabel = `Withdraw ${line}`;
    return element("li", "", button("", pick, line.slice(prefix.length)), cross);
  });
  if (choice.due || !rows.length) {
    const hint = element("span", "hint", choice.note ?? "");
    rows.unshift(element("li", choice.due ? "due" : "idle", button("", pick, choice.label, " ", hint)));
  }
  return rows;
}
