// Finding words whatever their script, width or letter case, by the rules of passages.py.
class Search {
  constructor(texts, folding) {
    const codes = Object.keys(folding).map(typed => `\\u{${typed.codePointAt(0).toString(16)}}`);
    const foldable = new RegExp(`[${codes.join("")}]`, "gu");
    this.fold = text => text.replace(foldable, typed => folding[typed]);
    this.texts = texts;
    this.cache = [];
  }

  folded(row) {
    return this.cache[row] ??= this.fold(this.texts[row]);
  }

  // In short turns, so that neither the opening of the page nor the first search has to wait.
  prepare(row = 0) {
    const end = performance.now() + 8;
    while (row < this.texts.length && performance.now() < end) this.folded(row++);
    if (row < this.texts.length) setTimeout(() => this.prepare(row));
  }

  words(query) {
    return this.fold(query).split(/\s+/).filter(Boolean);
  }

  // A word in Latin letters is not found inside a longer one.
  static find(text, word, from = 0) {
    const isLatin = letter => letter >= "a" && letter <= "z";
    for (let at = text.indexOf(word, from); at >= 0; at = text.indexOf(word, at + 1)) {
      const goesBack = isLatin(word[0]) && isLatin(text[at - 1]);
      const goesOn = isLatin(word[word.length - 1]) && isLatin(text[at + word.length]);
      if (!goesBack && !goesOn) return at;
    }
    return -1;
  }

  holding(rows, words) {
    return rows.filter(row => words.every(word => Search.find(this.folded(row), word) >= 0));
  }

  // For each character of a text, whether it is part of one of the words.
  marked(row, words) {
    const text = this.folded(row), units = new Uint8Array(text.length);
    for (const word of words) {
      for (let at = -1; (at = Search.find(text, word, at + 1)) >= 0;) {
        units.fill(1, at, at + word.length);
      }
    }
    let unit = 0; // an emoji takes two
    return Array.from(text, character => units[(unit += character.length) - 1]);
  }
}
