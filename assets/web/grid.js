// Lays what the server drew on a grid of cells, each twice as high as it is wide.

import { find } from "./dom.js";
import { glyphShape } from "./glyphs.js";

/**
 * The pieces that go, by number, and those that come, by layer. Each starts with its number and cells.
 * @typedef {[number: number, x: number, y: number, width: number, height: number]} Start
 * @typedef {number | string} Colour One of the 256 of a terminal, or as in CSS.
 * @typedef {object} Pieces
 * @property {number[]} [drop]
 * @property {[...Start, colour: Colour][]} [grounds]
 * @property {[...Start, colour: Colour, glyph: string][]} [glyphs]
 * @property {[number, number, number, number, colour: Colour, text: string, styles: string][]} [texts]
 * @property {[...Start, address: string, inSight: number[][], keepsShape: boolean][]} [pictures]
 * @property {[...Start, label: string][]} [targets]
 * @property {[number, place: number, label: string, main: boolean, chosen: boolean][]} [buttons]
 */

/** The least that a screen is given, in columns and rows. */
const SMALLEST = [44, 22];
/** Past this the cells grow and not their number, and sooner on a television. */
const LARGEST = document.body.dataset.watch === "true" ? [122, 30] : [140, 42];
const USUAL_CELL = 9.6;

const stage = find("#stage", HTMLElement);
const grid = find("#grid", HTMLElement);
/** @type {Map<number, Element>} */
const shown = new Map();
/** @type {WeakMap<Element, number>} */
const ranks = new WeakMap();

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = `100px ${getComputedStyle(grid).getPropertyValue("--mono")}`;
const LETTER = ruler.measureText("0").width;

/** @returns {number[]} The columns and rows for which there is room. */
export function roomFor() {
  const { width, height } = stage.getBoundingClientRect();
  /** @param {number[]} size */
  const cellAt = ([columns, rows]) => Math.min(width / columns, height / rows / 2);
  const cell = Math.min(cellAt(SMALLEST), Math.max(USUAL_CELL, cellAt(LARGEST)));
  return [width / cell, height / cell / 2].map((cells) => Math.floor(cells + 0.001) || 1);
}

/**
 * Stretches this many cells over the stage, which takes less than one more each way.
 * @param {number[]} size
 */
export function resize([columns, rows]) {
  const { width, height } = stage.getBoundingClientRect();
  const cell = width / columns;
  grid.style.setProperty("--columns", `${columns}`);
  grid.style.setProperty("--rows", `${rows}`);
  grid.style.setProperty("--cell", `${cell}px`);
  grid.style.setProperty("--row", `${Math.min(height / rows, cell * 2.1)}px`);
  grid.style.setProperty("--font", `${(100 * cell) / LETTER}px`);
  find("#grid svg", SVGElement).setAttribute("viewBox", `0 0 ${8 * columns} ${16 * rows}`);
}

export function clear() {
  change({ drop: [...shown.keys()] });
}

/** @param {Pieces} pieces */
export function change({
  drop = [],
  grounds = [],
  glyphs = [],
  texts = [],
  pictures = [],
  targets = [],
  buttons = [],
}) {
  for (const number of drop) {
    shown.get(number)?.remove();
    shown.delete(number);
  }
  for (const [number, x, y, w, h, colour] of grounds) {
    const d = `M${8 * x} ${16 * y}h${8 * w}v${16 * h}H${8 * x}z`;
    add("#grounds", number, path({ d, fill: css(colour) }));
  }
  for (const [number, x, y, w, h, colour, glyph] of glyphs) {
    add("#glyphs", number, path(glyphShape(glyph, css(colour), [x, y, w, h])));
  }
  // In reading order, for whoever selects it.
  for (const [number, x, y, w, colour, text, styles] of texts) {
    add("#texts", number, placed(words(text, w, colour, styles), [x, y, w, 1]), 1000 * y + x);
  }
  for (const [number, x, y, w, h, address, inSight, keepsShape] of pictures) {
    const image = Object.assign(new Image(), { alt: "", draggable: false });
    image.src = `/pictures/${address}${keepsShape ? "" : "#svgView(preserveAspectRatio(none))"}`;
    if (keepsShape) image.style.objectFit = "contain";
    if (inSight.length) image.style.clipPath = outline(inSight, [x, y, w, h]);
    add("#pictures", number, placed(image, [x, y, w, h]));
  }
  // A small target lies over a large one.
  for (const [number, x, y, w, h, label] of targets) {
    const button = Object.assign(document.createElement("button"), { tabIndex: -1 });
    button.setAttribute("aria-label", label);
    button.dataset.tap = `${number}`;
    add("#targets", number, placed(button, [x, y, w, h]), -w * h);
  }
  for (const [number, place, label, main, chosen] of buttons) {
    const button = Object.assign(document.createElement("button"), { textContent: label });
    button.classList.toggle("main", main);
    button.classList.toggle("chosen", chosen);
    button.dataset.tap = `${number}`;
    add("#buttons", number, button, place);
  }
}

/**
 * @param {string} selector The layer's.
 * @param {number} number
 * @param {Element} element
 * @param {number} rank The layer is kept in this order.
 */
function add(selector, number, element, rank = 0) {
  const layer = find(selector, Element);
  const next = [...layer.children].find((other) => (ranks.get(other) ?? 0) > rank);
  layer.insertBefore(element, next ?? null);
  ranks.set(element, rank);
  shown.set(number, element);
}

/**
 * @param {string} text
 * @param {number} cells
 * @param {Colour} colour
 * @param {string} styles
 */
function words(text, cells, colour, styles) {
  const element = Object.assign(document.createElement("div"), { textContent: text });
  const { style } = element;
  style.color = css(colour);
  if (styles.includes("b")) style.fontWeight = "bold";
  if (styles.includes("i")) style.fontStyle = "italic";
  if (styles.includes("u")) style.textDecoration = "underline";
  if (styles.includes("s")) style.textDecoration = "line-through";
  // Letters from another font may be wider than their cells.
  const squeeze = (cells * LETTER) / ruler.measureText(text).width;
  if (squeeze < 0.99) style.transform = `scaleX(${squeeze})`;
  return element;
}

/** @param {Colour} colour */
function css(colour) {
  if (typeof colour === "string") return colour;
  const cube = [36, 6, 1].map((step) => Math.floor((colour - 16) / step) % 6);
  const grey = 8 + 10 * (colour - 232);
  return `rgb(${cube.map((level) => (colour >= 232 ? grey : level && 55 + 40 * level))})`;
}

/** @param {Record<string, string>} attributes */
function path(attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "path");
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * @template {HTMLElement} T
 * @param {T} element
 * @param {number[]} area
 */
function placed(element, area) {
  for (const [index, name] of ["--x", "--y", "--w", "--h"].entries()) {
    element.style.setProperty(name, `${area[index]}`);
  }
  return element;
}

/**
 * One polygon round all the parts of an area. It goes back to its corner between them.
 * @param {number[][]} parts
 * @param {number[]} area
 */
function outline(parts, [left, top, across, down]) {
  /** @type {(x: number, y: number) => string} */
  const at = (x, y) => `${(100 * (x - left)) / across}% ${(100 * (y - top)) / down}%`;
  const corners = parts.map(([x, y, w, h]) => [
    [at(x, y), at(x + w, y), at(x + w, y + h), at(x, y + h), at(x, y), at(left, top)],
  ]);
  return `polygon(${corners.join()})`;
}
