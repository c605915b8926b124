// Match whole words in any of their forms, whatever the case, accents and apostrophes.

const fold = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[’‘`]/g, "'").toLowerCase();
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const LETTER = "[[\\p{L}\\p{N}]--\\p{sc=Han}]";

// `lines` has a stem and then its words on each line.
function readFamilies(lines) {
  const byStem = new Map(), stems = new Map(), endings = new Set();
  for (const line of fold(lines).split("\n")) {
    const [stem, ...words] = line.split(" ");
    byStem.set(stem, [...(byStem.get(stem) ?? []), ...words]);
    for (const word of words) {
      stems.set(word, [...(stems.get(word) ?? []), stem]);
      let same = 0;
      while (same < word.length && word[same] === stem[same]) same++;
      endings.add(`${word.slice(same)} ${stem.slice(same)}`);
    }
  }
  return { byStem, stems, endings: Array.from(endings, (pair) => pair.split(" ")) };
}

// A word that no review has is stemmed as the reviews' words were, and may be half typed.
function patternOf(word, { byStem, stems, endings }) {
  const literal = word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  if (UNSPACED.test(word)) return literal;
  const guesses = () => endings
    .filter(([ending]) => word.endsWith(ending))
    .map(([ending, stemEnd]) => word.slice(0, word.length - ending.length) + stemEnd);
  const forms = (stems.get(word) ?? guesses()).flatMap((stem) => byStem.get(stem) ?? []);
  if (!stems.has(word)) forms.push(`${literal}${LETTER}*`);
  return `(?<!${LETTER})(?:${forms.join("|")})(?!${LETTER})`;
}

function termsOf(query, families) {
  const words = fold(query).split(/\s+/).map((word) => word.replace(/^\p{P}+|\p{P}+$/gu, ""));
  return words.filter(Boolean).map((word) => new RegExp(patternOf(word, families), "v"));
}

const hasAll = (folded, terms) => terms.every((term) => term.test(folded));

// Wrap each match below `root` in an em element.
function highlight(root, terms) {
  const any = new RegExp(terms.map((term) => term.source).join("|"), "gv");
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes) {
    const places = []; // of each folded character, in the node
    let folded = "", place = 0;
    for (const character of node.data) {
      folded += fold(character);
      while (places.length < folded.length) places.push(place);
      place += character.length;
    }
    for (const match of [...folded.matchAll(any)].reverse()) {
      const range = new Range();
      range.setStart(node, places[match.index]);
      range.setEnd(node, Math.min(places[match.index + match[0].length] ?? place, node.length));
      range.surroundContents(document.createElement("em"));
    }
  }
}
