// Lays what the server drew on a grid of cells, each twice as high as it is wide.

import { find } from "./dom.js";
import { glyphShape } from "./glyphs.js";

/**
 * A thing on the grid: its id, its cells as x, y, width and height, its kind, and what that needs.
 * @typedef {[id: number, area: number[], kind: "ground", colour: string]
 *   | [id: number, area: number[], kind: "glyph", colour: string, glyph: string]
 *   | [id: number, area: number[], kind: "text", colour: string, text: string, style: string]
 *   | [id: number, area: number[], kind: "picture", address: string, inSight: number[][]]
 *   | [id: number, area: number[], kind: "target", label: string, tap: number]} Piece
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
  change([...shown.keys()], []);
}

/**
 * @param {number[]} dropped
 * @param {Piece[]} added
 */
export function change(dropped, added) {
  for (const id of dropped) {
    shown.get(id)?.remove();
    shown.delete(id);
  }
  for (const piece of added) {
    const element = draw(piece);
    shown.set(piece[0], element);
    const layer = find(`#${piece[2]}s`, Element);
    layer.insertBefore(element, [...layer.children].find(comesAfter(piece, element)) ?? null);
  }
}

/** @type {WeakMap<Element, number>} */
const ranks = new WeakMap();

/**
 * Text is kept in reading order, for whoever selects it, and a small target lies over a large one.
 * @param {Piece} piece
 * @param {Element} element
 * @returns {(other: Element) => boolean}
 */
function comesAfter([, [x, y, width, height], kind], element) {
  const rank = kind === "target" ? -width * height : y * 1000 + x;
  ranks.set(element, rank);
  return (other) => (ranks.get(other) ?? 0) > rank;
}

/**
 * @param {Piece} piece
 * @returns {Element}
 */
function draw(piece) {
  const area = piece[1];
  const [x, y, width, height] = area;
  switch (piece[2]) {
    case "ground": {
      const d = `M${8 * x} ${16 * y}h${8 * width}v${16 * height}H${8 * x}z`;
      return path({ d, fill: `#${piece[3]}` });
    }
    case "glyph":
      return path(glyphShape(piece[4], `#${piece[3]}`, area));
    case "text": {
      const [, , , colour, text, style] = piece;
      const span = placed(document.createElement("div"), area);
      span.textContent = text;
      span.style.color = `#${colour}`;
      if (style.includes("b")) span.style.fontWeight = "bold";
      if (style.includes("i")) span.style.fontStyle = "italic";
      if (style.includes("u")) span.style.textDecoration = "underline";
      if (style.includes("s")) span.style.textDecoration = "line-through";
      // Letters from another font may be wider than their cells.
      const squeeze = (width * LETTER) / ruler.measureText(text).width;
      if (squeeze < 0.99) span.style.transform = `scaleX(${squeeze})`;
      return span;
    }
    case "picture": {
      const image = placed(new Image(), area);
      image.alt = "";
      image.draggable = false;
      image.src = `/pictures/${piece[3]}#svgView(preserveAspectRatio(none))`;
      if (piece[4].length) image.style.clipPath = outline(piece[4], area);
      return image;
    }
    case "target": {
      const button = placed(document.createElement("button"), area);
      button.setAttribute("aria-label", piece[3]);
      button.dataset.tap = `${piece[4]}`;
      button.tabIndex = -1;
      return button;
    }
  }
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
