// The shapes of the judge's JSON, and of what the panes share. Only the type checker reads this file.

/**
 * @typedef {{name: string, initials: string, colour: string, text: string}} Power
 * @typedef {{tone: string, term: string, says: string}} Item
 * @typedef {Item & {power: string, at: number, to: number}} Result
 * @typedef {{heading?: string, power?: string, text?: string, items?: Item[], rows?: string[][]}} Block
 * @typedef {{at: number, label: string, x: number, y: number}} Spot
 * @typedef {{width: number, height: number, wrap: boolean, markup: string, provinces: Spot[]}} Ground
 * @typedef {{under: string, over: string, units: Spot[], home: [number, number, number, number], key: {markup: string, meaning: string}[]}} Overlay
 * @typedef {{phase: string, overlay: Overlay, gist: Item[], events: Item[], results: Result[]}} Turn
 * @typedef {{overlay: Overlay, choices: Choice, standing: Block[]}} Board
 * @typedef {{phase: string, overlay: Overlay, orders: string[], problems: string[], sides: {power: string, choices: Choice[]}[], played?: Turn}} Trial
 * @typedef {{at: string, with: string, heading: string, mine: boolean, text: string}} Letter
 * @typedef {{result: string, text: string, problems?: string[], pictures?: string[], files?: {name: string, data: string}[]}} Answer
 */

/**
 * One tap. It completes an order, or leads to the next choices, or to those that the judge gives after a part of a line.
 * @typedef {object} Choice
 * @property {string} label
 * @property {string} [note]
 * @property {number} [at]
 * @property {boolean} [usual]
 * @property {string} [order]
 * @property {string} [ask]
 * @property {Choice[]} [next]
 * @property {string} [after]
 * @property {string[]} [given]
 * @property {boolean} [due]
 */

/**
 * view.json. A campaign has only the first four.
 * @typedef {object} View
 * @property {boolean} signed_in
 * @property {string} seat
 * @property {string} status
 * @property {{date?: string, note?: string, words?: string}[]} [story]
 * @property {boolean} started
 * @property {string} next
 * @property {string} map
 * @property {string} winner
 * @property {Power[]} powers
 * @property {number} turns
 * @property {string} [deadline]
 * @property {string} [comment]
 * @property {number} letters
 * @property {string} power
 * @property {string[]} orders
 * @property {string[]} missing
 * @property {string[]} warnings
 * @property {boolean} ready
 * @property {boolean} waits
 * @property {boolean} alone
 */

/**
 * What the panes share.
 * @typedef {object} Page
 * @property {string} base the game's path
 * @property {View} view
 * @property {string} pane the one that is open
 * @property {() => Promise<void>} refresh
 * @property {(pane: string) => void} open
 */

/**
 * A pane is shown when it opens, and again whenever the view changes.
 * @typedef {(opening: boolean) => void | Promise<void>} Pane
 */

export {};
