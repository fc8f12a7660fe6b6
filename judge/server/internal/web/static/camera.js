// Which part of the map is seen, and the drags, pinches and keys that change it.

/** @typedef {{x: number, y: number}} Point */

const closest = 3;
const tapSlop = 8;

/**
 * @param {number} n
 * @param {number} least
 * @param {number} most
 */
const clamp = (n, least, most) => Math.min(Math.max(n, least), most);

export class Camera {
  /** The point of the map at the middle of the frame. */
  x = 0;
  y = 0;
  /** Pixels to one of the map's measure. */
  scale = 1;
  world = { width: 1, height: 1, wrap: false };
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  #travel = 0;

  /**
   * @param {SVGSVGElement} svg
   * @param {(at: Point) => void} tap
   */
  constructor(svg, tap) {
    this.svg = svg;
    this.frame = svg.getBoundingClientRect();
    new ResizeObserver(() => {
      const frame = svg.getBoundingClientRect();
      if (frame.height > 0) this.frame = frame;
      this.moveTo(this);
    }).observe(/** @type {Element} */ (svg.parentElement));

    svg.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      svg.setPointerCapture(event.pointerId);
      this.#travel = this.#fingers.size ? Number.POSITIVE_INFINITY : 0;
      this.#fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    });
    svg.addEventListener("pointermove", (event) => this.#drag(event));
    svg.addEventListener("pointercancel", (event) => this.#fingers.delete(event.pointerId));
    svg.addEventListener("pointerup", (event) => {
      if (this.#fingers.delete(event.pointerId) && this.#travel < tapSlop) tap(this.pointAt(event));
    });
    svg.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), this.pointAt(event));
    });
    svg.addEventListener("keydown", (event) => this.#key(event));
  }

  /** @param {Point} pixel on the screen */
  pointAt(pixel) {
    const { left, top, width, height } = this.frame;
    return { x: this.x + (pixel.x - left - width / 2) / this.scale, y: this.y + (pixel.y - top - height / 2) / this.scale };
  }

  /**
   * Whichever copy of a point, on a map that wraps, is nearest to another.
   * @param {Point} point
   * @param {Point} to
   */
  near(point, to) {
    const { width, wrap } = this.world;
    return { x: wrap ? point.x - width * Math.round((point.x - to.x) / width) : point.x, y: point.y };
  }

  /** @param {Point} point */
  sees(point) {
    const { x, y } = this.near(point, this);
    const margin = 48; // the buttons and the caption lie along the edges
    return Math.abs(x - this.x) * this.scale < this.frame.width / 2 - margin && Math.abs(y - this.y) * this.scale < this.frame.height / 2 - margin;
  }

  /**
   * The scale at which an area just fits the frame.
   * @param {number} width
   * @param {number} height
   */
  fitting(width, height) {
    return Math.min(this.frame.width / width, this.frame.height / height);
  }

  /** @param {number} scale */
  #allowed(scale) {
    const { width, height, wrap } = this.world;
    // Three copies of a map that wraps are drawn, which fill a frame of up to twice its width.
    return clamp(scale, Math.max(this.fitting(width, height), wrap ? this.frame.width / (1.8 * width) : 0), closest);
  }

  /**
   * @param {Point} centre
   * @param {number} [scale]
   */
  moveTo(centre, scale = this.scale) {
    const { width, height, wrap } = this.world;
    this.scale = this.#allowed(scale);
    const across = this.frame.width / this.scale;
    const down = this.frame.height / this.scale;
    /** @type {(at: number, seen: number, whole: number) => number} */
    const within = (at, seen, whole) => (seen >= whole ? whole / 2 : clamp(at, seen / 2, whole - seen / 2));
    this.x = wrap ? ((centre.x % width) + width) % width : within(centre.x, across, width);
    this.y = within(centre.y, down, height);
    this.svg.setAttribute("viewBox", `${this.x - across / 2} ${this.y - down / 2} ${across} ${down}`);
  }

  /**
   * @param {number} factor
   * @param {Point} [about] the point that stays where it is
   */
  zoom(factor, about = this) {
    const shrink = this.scale / this.#allowed(this.scale * factor);
    this.moveTo({ x: about.x + (this.x - about.x) * shrink, y: about.y + (this.y - about.y) * shrink }, this.scale / shrink);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const was = this.#fingers.get(event.pointerId);
    if (!was) return;
    const now = { x: event.clientX, y: event.clientY };
    this.#travel = Math.max(this.#travel, Math.hypot(now.x - was.x, now.y - was.y));
    if (this.#travel < tapSlop) return;
    const other = [...this.#fingers].find(([id]) => id !== event.pointerId)?.[1];
    this.#fingers.set(event.pointerId, now);
    const pull = this.scale * this.#fingers.size;
    this.moveTo({ x: this.x - (now.x - was.x) / pull, y: this.y - (now.y - was.y) / pull });
    if (other) {
      /** @param {Point} finger */
      const gap = (finger) => Math.max(1, Math.hypot(finger.x - other.x, finger.y - other.y));
      this.zoom(gap(now) / gap(was), this.pointAt({ x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 }));
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    /** @type {Record<string, [number, number, number]>} */
    const keys = {
      ArrowLeft: [-1, 0, 1],
      ArrowRight: [1, 0, 1],
      ArrowUp: [0, -1, 1],
      ArrowDown: [0, 1, 1],
      "+": [0, 0, 1.3],
      "=": [0, 0, 1.3],
      "-": [0, 0, 1 / 1.3],
    };
    const change = keys[event.key];
    if (!change || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const step = 80 / this.scale;
    this.moveTo({ x: this.x + change[0] * step, y: this.y + change[1] * step }, this.scale * change[2]);
  }
}
