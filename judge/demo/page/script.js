// @ts-check
"use strict";

/**
 * @typedef {{name: string, initials: string, colour: string, text: string}} Viewer
 * @typedef {{subject: string, mail: string, map: string, sight: string}} View
 * @typedef {{title: string, script: string, tally: Record<string, number>, views: Record<string, View>}} Turn
 * @typedef {{report: string, orders: string}} Letter
 */

/** @param {string} id @returns {HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{viewers: Viewer[], turns: Turn[]}} */
const game = JSON.parse(element("game").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (element("slider"));
const lastTurn = game.turns.length - 1;
const playDelay = 900;

/** Each turn's letters by reader, or null while they load. @type {Map<number, Record<string, Letter> | null>} */
const letters = new Map();
let turn = 0;
let viewer = game.viewers[0].name;
let player = 0;

/**
 * Each turn's script calls this. A page opened from disk may load scripts, but may not fetch.
 * @param {number} number @param {Record<string, Letter>} byReader
 */
function receive(number, byReader) {
  letters.set(number, byReader);
  if (number === turn) showLetter();
}

/** @param {number} number */
function load(number) {
  if (number > lastTurn || letters.has(number)) return;
  letters.set(number, null);
  const script = document.createElement("script");
  script.src = game.turns[number].script;
  script.onerror = () => {
    element("report").textContent = `Cannot load ${game.turns[number].script}: keep this page beside its folders.`;
  };
  document.head.append(script);
}

function showLetter() {
  const loaded = letters.get(turn);
  if (!loaded) return;
  const letter = loaded[viewer];
  const report = element("report");
  report.replaceChildren(...new DOMParser().parseFromString(letter?.report ?? "", "text/html").body.childNodes);
  report.querySelector(`img[src="${game.turns[turn].views[viewer]?.map}"]`)?.remove(); // it is already on show
  report.dataset.shows = `${turn}/${viewer}`;
  element("orders").textContent = letter?.orders ?? "";
  element("answer").hidden = !letter?.orders;
}

function showBoard() {
  const { title, views } = game.turns[turn];
  const view = views[viewer];
  element("zoom").style.display = element("mail").style.display = view ? "" : "none";
  element("sight").textContent = view?.sight ?? `${viewer} was sent no report of this turn.`;
  if (!view) return;
  element("map").setAttribute("src", view.map);
  element("map").setAttribute("alt", `${title}, as ${viewer} sees it`);
  element("zoom").setAttribute("href", view.map);
  element("subject").textContent = view.subject;
  element("original").setAttribute("href", view.mail);
}

function showControls() {
  const { title, tally } = game.turns[turn];
  element("turn").textContent = title;
  slider.value = String(turn);
  slider.setAttribute("aria-valuetext", title);
  element("previous").toggleAttribute("disabled", turn === 0);
  element("next").toggleAttribute("disabled", turn === lastTurn);
  for (const { name } of game.viewers) {
    element(`view-${name}`).setAttribute("aria-pressed", String(name === viewer));
    const centres = tally[name];
    element(`tally-${name}`).textContent = centres === undefined ? "sees all" : `${centres} centre${centres === 1 ? "" : "s"}`;
  }
}

/** @param {number} number @param {string} name */
function show(number, name = viewer) {
  turn = Math.max(0, Math.min(lastTurn, number));
  viewer = name;
  showControls();
  showBoard();
  showLetter();
  load(turn);
  load(turn + 1);
  if (turn === lastTurn) pause();
  history.replaceState(null, "", `#${turn}/${viewer}`);
}

function showAddressed() {
  const [number, name] = location.hash.slice(1).split("/");
  show(parseInt(number, 10) || 0, game.viewers.find((v) => v.name === name)?.name);
}

function pause() {
  clearInterval(player);
  player = 0;
  element("play").textContent = "Play";
}

function playOrPause() {
  if (player) return pause();
  show(turn === lastTurn ? 0 : turn + 1);
  player = setInterval(() => show(turn + 1), playDelay);
  element("play").textContent = "Pause";
}

/** @param {number} number */
function stepTo(number) {
  pause();
  show(number);
}

/** @param {Viewer} who @returns {HTMLButtonElement} */
function viewerButton(who) {
  const button = document.createElement("button");
  const [name, badge, tally] = ["b", "i", "small"].map((tag) => document.createElement(tag));
  name.textContent = who.name;
  badge.textContent = who.initials;
  badge.style.cssText = `background:${who.colour};color:${who.text}`;
  tally.id = `tally-${who.name}`;
  button.id = `view-${who.name}`;
  button.append(name, who.initials ? badge : "", tally);
  button.onclick = () => show(turn, who.name);
  return button;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  /** @type {Record<string, number>} */
  const targets = { ArrowLeft: turn - 1, ArrowRight: turn + 1, Home: 0, End: lastTurn };
  const chosen = game.viewers[Number(event.key) - 1];
  if (event.key in targets) stepTo(targets[event.key]);
  else if (chosen) show(turn, chosen.name);
  else if (event.key.toLowerCase() === "p") playOrPause();
  else return;
  event.preventDefault();
}

element("viewers").append(...game.viewers.map(viewerButton));
element("previous").onclick = () => stepTo(turn - 1);
element("next").onclick = () => stepTo(turn + 1);
element("play").onclick = playOrPause;
slider.max = String(lastTurn);
slider.oninput = () => stepTo(slider.valueAsNumber);
addEventListener("keydown", onKey);
addEventListener("hashchange", showAddressed);
showAddressed();
