// Lines and blocks as shapes. Fonts leave gaps between them, and phones' fonts lack some.
// A cell is 8 wide and 16 high. src/visit/browser/pieces.rs lists the same characters.

/** The thin lines, then the same in thick. */
const THIN = "─│┌┐└┘├┤┬┴┼╭╮╰╯";
const THICK = "━┃┏┓┗┛┣┫┳┻╋";
const LINES = [
  "m0 8h8",
  "m4 0v16",
  "m8 8h-4v8",
  "m0 8h4v8",
  "m8 8h-4v-8",
  "m0 8h4v-8",
  "m4 0v16m0-8h4",
  "m4 0v16m0-8h-4",
  "m0 8h8m-4 0v8",
  "m0 8h8m-4 0v-8",
  "m0 8h8m-4-8v16",
  "m8 8q-4 0-4 4v4",
  "m0 8q4 0 4 4v4",
  "m8 8q-4 0-4-4v-4",
  "m0 8q4 0 4-4v-4",
];

/** A block's place here is the sum of its quarters: 1 and 2 above, 4 and 8 below. */
const QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
const FROM_BELOW = " ▁▂▃▄▅▆▇";
const FROM_LEFT = " ▏▎▍▌▋▊▉";
const SHADES = " ░▒▓";

/**
 * @param {string} glyph
 * @returns {string[]} Paths from the corner of its cell.
 */
function blockPaths(glyph) {
  const below = 2 * FROM_BELOW.indexOf(glyph);
  const left = FROM_LEFT.indexOf(glyph);
  const quarters = QUARTERS.indexOf(glyph);
  if (below > 0) return [`m0 16h8v-${below}h-8z`];
  if (left > 0) return [`h${left}v16h-${left}z`];
  if (glyph === "▔") return ["h8v2h-8z"];
  if (glyph === "▕") return ["m7 0h1v16h-1z"];
  if (quarters < 0) return ["h8v16h-8z"];
  const filled = [0, 1, 2, 3].filter((quarter) => quarters & (1 << quarter));
  return filled.map((quarter) => `m${(quarter % 2) * 4} ${(quarter >> 1) * 8}h4v8h-4z`);
}

/**
 * The attributes of an SVG path that repeats a glyph over some cells.
 * @param {string} glyph
 * @param {string} colour
 * @param {number[]} area
 * @returns {Record<string, string>}
 */
export function glyphShape(glyph, colour, [x, y, width, height]) {
  const line = LINES[Math.max(THIN.indexOf(glyph), THICK.indexOf(glyph))];
  const paths = line ? [line] : blockPaths(glyph);
  let d = "";
  for (let cell = 0; cell < width * height; cell++) {
    const corner = `M${8 * (x + (cell % width))} ${16 * (y + Math.floor(cell / width))}`;
    d += corner + paths.join(corner);
  }
  if (line) {
    return { d, fill: "none", stroke: colour, "stroke-width": THIN.includes(glyph) ? "1" : "2.5" };
  }
  const opacity = SHADES.includes(glyph) ? SHADES.indexOf(glyph) / 4 : 1;
  return { d, fill: colour, opacity: `${opacity}`, class: "block" };
}
