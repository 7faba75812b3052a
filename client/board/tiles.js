/** The backgrounds of cells, in each skin. Sizes are device pixels. */

/**
 * @typedef {import("./palette.js").Palette} Palette
 * @typedef {(context: CanvasRenderingContext2D, size: number, palette: Palette, colour: string)
 *   => void} Tile
 * @typedef {{ raised: Tile, flat: Tile }} Tiles
 */

/** Below this there is no room for gaps, bevels and lines. */
const SMALLEST_DETAILED = 6;

/** @type {Tiles} */
export const ROUNDED_TILES = {
  raised(context, size, palette, colour) {
    fill(context, size, palette.ground);
    roundedTile(context, size, colour);
    // A darker lip along the bottom edge, whatever the tile's colour.
    const lipped = roundedOutline(size, 0);
    lipped.addPath(roundedOutline(size, Math.round(size / 20)));
    context.fillStyle = palette.shade;
    context.fill(lipped, "evenodd");
  },
  flat(context, size, palette, colour) {
    fill(context, size, palette.ground);
    roundedTile(context, size, colour);
  },
};

/** @type {Tiles} */
export const BEVELLED_TILES = {
  raised(context, size, palette, colour) {
    fill(context, size, palette.shade);
    if (size < SMALLEST_DETAILED) {
      return;
    }
    const bevel = Math.round(size / 10);
    context.fillStyle = palette.light;
    context.fill(new Path2D(`M0 0H${size}L0 ${size}Z`));
    context.fillStyle = colour;
    context.fillRect(bevel, bevel, size - 2 * bevel, size - 2 * bevel);
  },
  flat(context, size, palette, colour) {
    const line = size < SMALLEST_DETAILED ? 0 : Math.max(1, Math.floor(size / 22));
    fill(context, size, palette.shade);
    context.fillStyle = colour;
    context.fillRect(line, line, size, size);
  },
};

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} size
 * @param {string} colour
 */
function fill(context, size, colour) {
  context.fillStyle = colour;
  context.fillRect(0, 0, size, size);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} size
 * @param {string} colour
 */
function roundedTile(context, size, colour) {
  context.fillStyle = colour;
  context.fill(roundedOutline(size, 0));
}

/**
 * @param {number} size
 * @param {number} shorterBy
 */
function roundedOutline(size, shorterBy) {
  const detailed = size >= SMALLEST_DETAILED;
  const gap = detailed ? Math.max(1, Math.round(size / 17)) : 0;
  const inset = Math.floor(gap / 2);
  const outline = new Path2D();
  outline.roundRect(inset, inset, size - gap, size - gap - shorterBy, detailed ? size / 7.5 : 0);
  return outline;
}
