// What the reader has chosen, searched for and picked, and what each control does to that.
const MOUSE_REACH = 7, FINGER_REACH = 16;
const content = JSON.parse(byId("content").textContent), { choices, words } = content;
const view = new View(byId("map"), redraw);
const dots = new Dots(document.querySelector("canvas"), view, content);
const labels = new Labels(byId("labels"), view, dots, content);
const search = new Search(content.texts, content.folding);
const reading = new Reading(search, content);
const buttons = document.querySelectorAll("[data-choice]");

let chosen = null; // a position in choices
let sought = [];
let found = null; // the listing of the rows that are lit
let ringed = null; // a row that was picked on the map
let isDrawn = true;

function redraw() {
  if (isDrawn) requestAnimationFrame(draw);
  isDrawn = false;
}

function draw() {
  const zoom = byId("zoom"), ring = byId("ring"), dot = dots.dotOf[ringed];
  isDrawn = true;
  labels.place(chosen, [zoom.offsetLeft, zoom.offsetTop, zoom.offsetWidth, zoom.offsetHeight]);
  dots.draw();
  ring.hidden = ringed === null;
  ring.style.transform = `translate(${view.x(dots.x[dot])}px, ${view.y(dots.y[dot])}px)`;
}

// A search looks among the chosen documents, and the heading names both.
function light() {
  const query = byId("search").value.trim();
  sought = search.words(query);
  found = choices[chosen] ?? null;
  if (sought.length) {
    found = {
      ...found,
      name: [found?.name, filled(words.holding, query)].filter(Boolean).join(" · "),
      rows: search.holding(found?.rows ?? [...content.texts.keys()], sought),
    };
  }
  dots.light(found?.rows);
  for (const button of buttons) {
    button.setAttribute("aria-pressed", Number(button.dataset.choice) === chosen);
  }
  pick(null);
}

// Lists documents from the map in place of the lit ones, which stay lit; null lists those again.
function pick(listing, row = null) {
  ringed = row;
  byId("back").hidden = !(listing && found);
  reading.show(listing ?? found, sought);
  redraw();
}

function choose(choice) {
  chosen = choice === chosen ? null : choice;
  light();
  if (!dots.inView(dots.lit).length) view.showAll();
}

function reset() {
  chosen = null;
  byId("search").value = "";
  light();
  view.showAll();
}

// On a phone the list is under the map, perhaps out of sight.
function bringUp() {
  if (!byId("reading").hidden) document.querySelector("main").scrollIntoView();
}

// A dimmed dot is never pointed at, and a label never hides what a search has found.
function pointedAt(x, y, reach) {
  const label = labels.at(x, y), rows = dots.near(dots.lit, x, y, reach);
  return label && !(sought.length && rows.length) ? { label, rows: [] } : { rows };
}

watchGestures(byId("map"), view, {
  tap(x, y, isFinger) {
    const { label, rows } = pointedAt(x, y, isFinger ? FINGER_REACH : MOUSE_REACH);
    if (label) choose(label.choice);
    else pick(rows.length ? { name: words.here, rows } : null, rows[0]);
    bringUp();
  },
  hover(x, y, { clientX, clientY }) {
    const { label, rows } = pointedAt(x, y, MOUSE_REACH), tip = byId("tip");
    byId("map").style.cursor = label || rows.length ? "pointer" : "";
    tip.hidden = !rows.length;
    if (tip.hidden) return;
    tip.replaceChildren();
    reading.write(tip, rows[0], sought);
    tip.style.left = `${clamp(clientX + 14, 0, innerWidth - tip.offsetWidth)}px`;
    tip.style.top = `${clamp(clientY + 14, 0, innerHeight - tip.offsetHeight)}px`;
  },
  leave() { byId("tip").hidden = true; },
  enter() { pick({ name: words.inView, rows: dots.inView(dots.lit).map(dot => dots.row[dot]) }); },
});

for (const button of buttons) {
  button.onclick = () => {
    choose(Number(button.dataset.choice));
    bringUp();
  };
}
// While pinyin is being typed, its letters are no query, and Esc belongs to the input method.
byId("search").oninput = event => { if (!event.isComposing) light(); };
byId("search").onkeydown = event => { if (event.key === "Enter" && !event.isComposing) bringUp(); };
byId("search").addEventListener("compositionend", light);
document.onkeydown = event => { if (event.key === "Escape" && !event.isComposing) reset(); };
byId("reset").onclick = reset;
byId("back").onclick = () => {
  pick(null);
  byId("list").focus();
};
byId("zoom-in").onclick = () => view.zoomBy(1.5);
byId("zoom-out").onclick = () => view.zoomBy(1 / 1.5);
light();
search.prepare();
