const byId = id => document.getElementById(id);
const filled = (sentence, value) => sentence.replace("{}", () => value);

// Users' text only ever enters the page as text nodes.
function add(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

const PAGE_DOCUMENTS = 30, EXCERPT_CHARACTERS = 240, LEAD_CHARACTERS = 60;

// The list of documents.
class Reading {
  constructor(search, { texts, choices, words }) {
    Object.assign(this, { search, texts, words });
    this.namesOf = texts.map(() => []);
    for (const { name, rows } of choices) rows.forEach(row => this.namesOf[row].push(name));
  }

  // With no listing, the help comes back.
  show(listing, sought) {
    byId("help").hidden = Boolean(listing);
    byId("reading").hidden = !listing;
    byId("list").replaceChildren();
    if (!listing) return;
    const count = filled(this.words.count, listing.rows.length.toLocaleString("en"));
    byId("heading").textContent = listing.name;
    byId("count").textContent = [count, listing.order].filter(Boolean).join(" · ");
    this.listFrom(0, listing.rows, sought);
    byId("list").scrollTop = 0;
  }

  listFrom(start, rows, sought) {
    const end = start + PAGE_DOCUMENTS;
    const articles = rows.slice(start, end).map(row => this.write(byId("list"), row, sought));
    if (rows.length > end) {
      add(byId("list"), "button", this.words.more).onclick = event => {
        event.target.remove();
        this.listFrom(end, rows, sought).focus();
      };
    }
    return articles[0];
  }

  // A long text is cut down to the stretch in which a word was first found.
  write(parent, row, sought) {
    const article = Object.assign(add(parent, "article"), { tabIndex: -1 });
    add(article, "small", [...new Set(this.namesOf[row])].join(" · "));
    const paragraph = Object.assign(add(article, "p"), { lang: "zh" });
    const characters = Array.from(this.texts[row]), marked = this.search.marked(row, sought);

    function fill(start, end) {
      paragraph.textContent = start ? "…" : "";
      for (let from = start, to = start; from < end; from = to) {
        while (to < end && marked[to] === marked[from]) to++;
        add(paragraph, marked[from] ? "mark" : "span", characters.slice(from, to).join(""));
      }
      if (end < characters.length) paragraph.append("…");
    }

    const spare = characters.length - EXCERPT_CHARACTERS;
    const start = clamp(marked.indexOf(1) - LEAD_CHARACTERS, 0, spare);
    fill(start, Math.min(start + EXCERPT_CHARACTERS, characters.length));
    if (spare > 0) {
      add(article, "button", this.words.whole).onclick = event => {
        event.target.remove();
        fill(0, characters.length);
        article.focus();
      };
    }
    return article;
  }
}
