/** What is drawn on a tile, in each skin. The context is scaled so that a cell is 16 units wide. */

/**
 * @typedef {CanvasRenderingContext2D} Context
 * @typedef {object} Glyphs
 * @property {(context: Context, character: string, colour: string, font: string) => void} character
 * @property {(context: Context, cloth: string, pole: string) => void} flag
 * @property {(context: Context, body: string, glint: string) => void} mine
 */

export const GLYPH_UNITS = 16;

/** @type {Glyphs} */
export const SMOOTH_GLYPHS = {
  character(context, character, colour, font) {
    // Text is set large and scaled down, because its metrics are rounded to whole units.
    context.scale(0.1, 0.1);
    context.font = `700 104px ${font}`;
    context.textAlign = "center";
    context.fillStyle = colour;
    const height = context.measureText("1").actualBoundingBoxAscent;
    context.fillText(character, 80, 80 + height / 2);
  },
  flag(context, cloth, pole) {
    const pennant = "M5.9 3.7L11.7 6.1L5.9 8.5Z";
    fill(context, cloth, pennant);
    stroke(context, cloth, 1, pennant);
    stroke(context, pole, 1.15, "M5.5 3.4V11.9M4.2 11.9H7.6");
  },
  mine(context, body, glint) {
    stroke(context, body, 1.2, "M8 3.2V12.8M3.2 8H12.8");
    stroke(context, body, 1.1, "M4.8 4.8L11.2 11.2M11.2 4.8L4.8 11.2");
    disc(context, body, 8, 3.6);
    stroke(context, glint, 0.7, "M5.8 7.7A2.2 2.2 0 0 1 7.7 5.8");
  },
};

/** @type {Record<string, string>} */
const BLOCK_CHARACTERS = {
  0: "M4.5 3H12L13 4V12L12 13H4.5L3.5 12V4ZM6.5 5V11H10V5Z",
  1: "M8 3H10V11H12V13H5V11H7V7H5V6Z",
  2: "M3.5 4L4.5 3H12L13 4V7.5L6.5 10.3V11H13V13H3.5V9.3L10 6.4V5H6.5V6H3.5Z",
  3: "M3.5 3H12L13 4V7L12 8L13 9V12L12 13H3.5V11H10V9H6.5V7H10V5H3.5Z",
  4: "M5.5 3H8.3L6.6 7H9.3V3H12.2V7H13.2V9H12.2V13H9.3V9H3.3V8Z",
  5: "M3.5 3H13V5H6.5V7H12L13 8V12L12 13H3.5V11H10V9H3.5Z",
  6: "M4.5 3H12V5H6.5V7H12L13 8V12L12 13H4.5L3.5 12V4ZM6.5 9V11H10V9Z",
  7: "M3.5 3H13V6.5L9.8 13H6.7L10 6.3V5H3.5Z",
  8: "M4.5 3H12L13 4V7L12 8L13 9V12L12 13H4.5L3.5 12V9L4.5 8L3.5 7V4ZM6.5 5V7H10V5ZM6.5 9V11H10V9Z",
  9: "M4.5 3H12L13 4V12L12 13H4.5V11H10V9H4.5L3.5 8V4ZM6.5 5V7H10V5Z",
  "?": "M5 4L6 3H10L11 4V7L9 8.8V10H7V8L9 6.3V4.7H7V6H5ZM7 11H9V13H7Z",
};

/** @type {Glyphs} */
export const BLOCK_GLYPHS = {
  character(context, character, colour) {
    fill(context, colour, BLOCK_CHARACTERS[character]);
  },
  flag(context, cloth, pole) {
    fill(context, pole, "M8 7H9V10H10.5V11H12V13H4V11H6V10H8Z");
    fill(context, cloth, "M9 2.8V8.4L3.8 5.6Z");
  },
  mine(context, body, glint) {
    stroke(context, body, 1, "M8 2.4V13.6M2.4 8H13.6M4.3 4.3L11.7 11.7M11.7 4.3L4.3 11.7");
    disc(context, body, 8, 4.2);
    fill(context, glint, "M5.7 5.7H7.5V7.5H5.7Z");
  },
};

/**
 * @param {Context} context
 * @param {string} colour
 */
export function crossOut(context, colour) {
  stroke(context, colour, 1.3, "M4 4L12 12M12 4L4 12");
}

/**
 * @param {Context} context
 * @param {string} colour
 * @param {string} path
 */
function fill(context, colour, path) {
  context.fillStyle = colour;
  context.fill(new Path2D(path), "evenodd");
}

/**
 * @param {Context} context
 * @param {string} colour
 * @param {number} width
 * @param {string} path
 */
function stroke(context, colour, width, path) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.lineCap = "round";
  context.lineJoin = "round";
  context.stroke(new Path2D(path));
}

/**
 * @param {Context} context
 * @param {string} colour
 * @param {number} centre Both coordinates.
 * @param {number} radius
 */
function disc(context, colour, centre, radius) {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(centre, centre, radius, 0, 2 * Math.PI);
  context.fill();
}
