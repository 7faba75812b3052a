/** The letters on players' badges. */

const SEGMENTER = new Intl.Segmenter();
const BETWEEN_WORDS = /[\s\p{Pd}_.]+/u;
const READABLE = /^[\p{L}\p{N}\p{So}]/u;

let last = { key: "", labels: [""] };

/**
 * A different label for each name, whatever their order: Ann and Alex are An and Al.
 * @param {string[]} names
 */
export function initialsOf(names) {
  const key = JSON.stringify(names);
  if (key !== last.key) {
    const choices = names.map(choicesFor);
    const labels = choices.map(([plain]) => plain);
    const clashing = [...names.keys()]
      .filter((seat) => labels.indexOf(labels[seat]) !== labels.lastIndexOf(labels[seat]))
      .sort((a, b) => Number(names[a] > names[b]) - Number(names[a] < names[b]));
    for (const seat of clashing) {
      labels[seat] = "";
    }
    for (const seat of clashing) {
      const [plain, initial, ...longer] = choices[seat];
      const numbered = names.map((_, index) => initial + (index + 1));
      const free = (/** @type {string} */ label) => label !== initial && !labels.includes(label);
      labels[seat] = [plain, ...longer, ...numbered].find(free) ?? initial;
    }
    last = { key, labels };
  }
  return last.labels;
}

/**
 * Its usual label, its first letter, and then labels that may tell it from a like name.
 * @param {string} name
 */
function choicesFor(name) {
  const words = name
    .split(BETWEEN_WORDS)
    .map((word) => [...SEGMENTER.segment(word)].map(({ segment }) => segment))
    .map((letters) => letters.filter((letter) => READABLE.test(letter)))
    .filter((letters) => letters.length);
  const [first = [[...name][0] ?? "?"], ...rest] = words;
  const initial = capital(first[0]);
  const surname = rest.at(-1) ?? [];
  const longer = [...surname.slice(1), ...first.slice(1)].map((letter) => initial + letter);
  // A guest is told by their number.
  if (/^\d\d/.test(surname.join(""))) {
    return [initial + surname[0], initial, initial + surname[0] + surname[1], ...longer];
  }
  return [initial + capital(surname[0] ?? ""), initial, ...longer];
}

/** @param {string} letter */
function capital(letter) {
  const upper = letter.toUpperCase();
  return upper.length === letter.length ? upper : letter;
}
