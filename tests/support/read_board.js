const facesByStyle = new Map();

/** Reads a board as a player does, from its pixels, by matching each cell against the sprites. */
export async function readBoard(root, boardUrl) {
  const { readPalette } = await import(new URL("palette.js", boardUrl));
  const { Sprites } = await import(new URL("sprites.js", boardUrl));
  const canvas = root.querySelector("canvas");
  const property = (element, name) => Number.parseFloat(element.style.getPropertyValue(name));
  const nextFrame = () => new Promise(requestAnimationFrame);

  await nextFrame();
  const [width, height] = [property(root, "--columns"), property(root, "--rows")];
  const cellSize = property(root, "--cell-size");
  const size = Math.round(cellSize * devicePixelRatio);
  const palette = readPalette(root);
  const style = JSON.stringify([palette, size]);
  if (!facesByStyle.has(style)) {
    facesByStyle.set(style, facesByFingerprint(new Sprites(palette, size), size));
  }
  const faces = facesByStyle.get(style);

  const rows = Array.from({ length: height }, () => new Array(width).fill(null));
  const readCanvas = () => {
    const pixels = pixelsOf(canvas);
    const [left, top] = [property(canvas, "--x"), property(canvas, "--y")];
    for (let y = 0; y < canvas.height / size; y += 1) {
      for (let x = 0; x < canvas.width / size; x += 1) {
        const print = fingerprint(pixels, canvas.width, x * size, y * size, size);
        rows[top + y][left + x] = faces.get(print) ?? "unreadable";
      }
    }
  };

  // The canvas holds only the part of a large board that is near the view.
  const { scrollLeft, scrollTop } = root;
  readCanvas();
  for (const [y, row] of rows.entries()) {
    for (let x = row.indexOf(null); x !== -1; x = row.indexOf(null, x + 1)) {
      root.scrollTo(x * cellSize, y * cellSize);
      await nextFrame();
      await nextFrame();
      readCanvas();
    }
  }
  root.scrollTo(scrollLeft, scrollTop);
  return rows;
}

function facesByFingerprint(sprites, size) {
  const faces = new Map();
  // Where two looks are the same picture, as in the classic skin, the later one is reported.
  const marks = ["pending", "hovered", "closed", "question", "flag", "wrong-flag"];
  for (const look of [...marks, "mine", "detonated", 0, 1, 2, 3, 4, 5, 6, 7, 8]) {
    const face = look === "hovered" ? "closed" : look;
    faces.set(fingerprint(pixelsOf(sprites.get(look)), size, 0, 0, size), face);
  }
  return faces;
}

function pixelsOf(canvas) {
  const { width, height } = canvas;
  const copy = new OffscreenCanvas(width, height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  return new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer);
}

function fingerprint(pixels, stride, left, top, size) {
  let hash = 0;
  for (let y = top; y < top + size; y += 1) {
    for (let x = left; x < left + size; x += 1) {
      hash = (Math.imul(hash, 31) + pixels[y * stride + x]) | 0;
    }
  }
  return hash;
}
