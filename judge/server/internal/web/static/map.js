// The map. The judge draws it, as it does a report's; this lights up provinces and says what a tap has hit.

import { Camera } from "./camera.js";
import { byId, element, find } from "./dom.js";

/** @import {Point} from "./camera.js" */
/** @import {Ground, Overlay, Result, Spot} from "./types.js" */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes = {}) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/** The least scale at which a finger can pick out a unit. */
const tappable = 0.55;

export class WorldMap {
  /** @type {Ground} */
  #ground = { width: 1, height: 1, wrap: false, markup: "", provinces: [] };
  /** @type {Overlay | undefined} */
  #overlay;
  #layers = { ground: shape("g"), under: shape("g"), lights: shape("g"), over: shape("g"), veil: shape("g"), dusk: shape("rect", { class: "dusk" }) };
  /** @type {number[]} the provinces that a near miss is taken to mean */
  #wanted = [];
  /** @type {(at: number, unit?: string) => void} */
  onTap = () => {};
  /** Whether the next overlay is to open on the viewer's units. */
  lost = true;

  constructor() {
    const svg = find("#world", SVGSVGElement);
    const layers = shape("g", { "aria-hidden": "true" });
    layers.append(...Object.values(this.#layers));
    svg.append(layers);
    this.camera = new Camera(svg, (point) => this.#tap(point));
    byId("zoom-in").addEventListener("click", () => this.camera.zoom(1.5));
    byId("zoom-out").addEventListener("click", () => this.camera.zoom(1 / 1.5));
    byId("zoom-home").addEventListener("click", () => this.goHome());
  }

  /** @param {Ground} ground */
  setGround(ground) {
    this.#ground = this.camera.world = ground;
    this.lost = true;
    this.#layers.ground.innerHTML = ground.markup;
    const { width, height, wrap } = ground;
    for (const [name, value] of Object.entries({ x: wrap ? -width : 0, width: wrap ? 3 * width : width, height })) {
      this.#layers.dusk.setAttribute(name, String(value));
    }
  }

  /** @param {Overlay} overlay */
  draw(overlay) {
    const was = this.#overlay;
    this.#overlay = overlay;
    if (overlay.under !== was?.under) this.#layers.under.innerHTML = overlay.under;
    if (overlay.over !== was?.over) this.#layers.over.innerHTML = overlay.over;
    const samples = overlay.key.map(({ markup, meaning }) => {
      const sample = shape("svg", { viewBox: "-32 -17 64 34", "aria-hidden": "true" });
      sample.innerHTML = markup;
      return element("li", "", sample, meaning);
    });
    byId("key-list").replaceChildren(...samples);
    if (this.lost) this.goHome();
    this.lost = false;
  }

  goHome() {
    const [x, y, width, height] = this.#overlay?.home ?? [0, 0, 1, 1];
    const { camera } = this;
    if (width >= this.#ground.width - 1) camera.moveTo({ x, y }, this.#ground.wrap ? camera.frame.height / height : 0);
    else camera.moveTo({ x, y }, Math.min(Math.max(camera.fitting(width, height), tappable), 0.95));
  }

  /**
   * Lights up provinces, by the style that each list is to have.
   * @param {{due?: number[], target?: number[], chosen?: number[]}} lights
   * @param {boolean} [veiled] whether to darken the rest of the map, since any colour for the lit ones would be some power's
   */
  light(lights, veiled = false) {
    const { width, wrap } = this.#ground;
    const shapes = Object.entries(lights).flatMap(([style, provinces]) =>
      [...new Set(provinces)].flatMap((at) => (wrap ? [0, -width, width] : [0]).map((x) => shape("use", { href: `#province${at}`, x, class: style }))),
    );
    const lit = [...(lights.target ?? []), ...(lights.chosen ?? [])];
    this.#layers.lights.replaceChildren(...shapes);
    this.#layers.veil.replaceChildren(...(lights.target?.length && veiled ? [this.#veil(lit)] : []));
    this.#wanted = [...(lights.due ?? []), ...(lights.target ?? [])];
  }

  /** @param {number[]} holes */
  #veil(holes) {
    const { width, height, wrap } = this.#ground;
    const outlines = [...new Set(holes)].map((at) => find(`#province${at}`, SVGPathElement).getAttribute("d")).join("");
    // Only the first point of a ring is absolute.
    const copies = (wrap ? [0, -width, width] : [0]).map((shift) => outlines.replace(/M(\S+)/g, (_, x) => `M${Number(x) + shift}`));
    return shape("path", { class: "veil", d: `M${-2 * width} 0h${5 * width}v${height}h${-5 * width}z${copies.join("")}` });
  }

  /** @param {string} text */
  say(text) {
    byId("caption").textContent = text;
  }

  /** @param {number} at */
  spot(at) {
    return this.#overlay?.units.find((u) => u.at === at) ?? this.#ground.provinces.find((p) => p.at === at);
  }

  /** @param {number} at */
  nameOf(at) {
    return this.#ground.provinces.find((p) => p.at === at)?.label ?? "";
  }

  /**
   * Brings provinces into the frame, unless they are there and large enough to tap.
   * @param {number[]} provinces the first matters most
   */
  reveal(provinces) {
    const { camera } = this;
    const [first, ...rest] = provinces.flatMap((at) => this.spot(at) ?? []);
    if (!first || (camera.scale >= tappable * 0.8 && [first, ...rest].every((spot) => camera.sees(spot)))) return;
    const points = [first, ...rest].map((spot) => camera.near(spot, first));
    const [xs, ys] = [points.map((p) => p.x), points.map((p) => p.y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const fit = camera.fitting(right - left + 170, bottom - top + 170);
    const scale = Math.max(camera.scale, tappable);
    if (fit >= tappable * 0.8) camera.moveTo({ x: (left + right) / 2, y: (top + bottom) / 2 }, Math.min(fit, scale));
    else if (!camera.sees(first)) camera.moveTo(first, scale);
  }

  /**
   * Shows what came of some orders.
   * @param {Result[]} results
   */
  explain(results) {
    this.light({ chosen: results.map((r) => r.at), due: results.map((r) => r.to).filter(Boolean) });
    this.#wanted = [];
    this.say(results.map((r) => `${r.term}: ${r.says}`).join("\n"));
  }

  /** @param {Point} point */
  #provinceAt(point) {
    const { width, wrap, provinces } = this.#ground;
    const copies = (wrap ? [0, -width, width] : [0]).map((shift) => new DOMPoint(point.x + shift, point.y));
    return provinces.findLast((p) => copies.some((copy) => find(`#province${p.at}`, SVGPathElement).isPointInFill(copy)))?.at;
  }

  /**
   * @param {Spot[]} spots
   * @param {Point} point
   * @param {number} reach
   */
  #nearest(spots, point, reach) {
    /** @param {Spot} spot */
    const gap = (spot) => Math.hypot(this.camera.near(spot, point).x - point.x, spot.y - point.y);
    return spots.filter((spot) => gap(spot) <= reach).sort((a, b) => gap(a) - gap(b))[0];
  }

  /** @param {Point} point */
  #tap(point) {
    // A unit may overhang a border, and a finger is wider than a small province.
    const unit = this.#nearest(this.#overlay?.units ?? [], point, 19);
    const at = unit?.at ?? this.#provinceAt(point) ?? 0;
    const wanted = this.#wanted.flatMap((province) => this.spot(province) ?? []);
    const meant = unit || this.#wanted.includes(at) ? undefined : this.#nearest(wanted, point, 18 / this.camera.scale);
    this.onTap(meant?.at ?? at, unit?.label);
  }
}
