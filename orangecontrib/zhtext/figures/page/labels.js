// The groups' names. They are placed anew for each view, since the reader's screen is unknown.
class Labels {
  constructor(layer, view, dots, { labels, choices }) {
    Object.assign(this, { view, dots, shown: [] });
    this.all = labels.map(({ choice, anchor, lines }) => {
      const element = add(layer, "div");
      lines.forEach((line, number) => add(element, number ? "small" : "b", line));
      return { choice, anchor, element, members: dots.of(choices[choice].rows) };
    });
  }

  at(x, y) {
    return this.shown.find(({ box: [left, top, width, height] }) => (
      x >= left && x <= left + width && y >= top && y <= top + height
    ));
  }

  // The chosen group's label is placed first. While some dots are lit, the others let them show.
  place(chosen, covered) {
    const wanted = this.wanted().sort((a, b) => (b.choice === chosen) - (a.choice === chosen));
    const taken = [covered];
    this.shown = wanted.filter(label => {
      label.box = this.freeBox(label, taken);
      return label.box && taken.push(label.box);
    });
    for (const label of this.all) {
      const { style, classList } = label.element, isShown = this.shown.includes(label);
      style.visibility = isShown ? "visible" : "hidden";
      if (isShown) style.transform = `translate(${label.box[0] | 0}px, ${label.box[1] | 0}px)`;
      classList.toggle("chosen", label.choice === chosen);
      classList.toggle("faint", this.dots.isDimmed && label.choice !== chosen);
    }
  }

  // The labels of the groups in view, each with the point at which it should stand.
  wanted() {
    const { view, dots } = this;
    const seen = this.all.map(label => dots.inView(label.members));
    const most = Math.max(...seen.map(members => members.length));
    const wanted = this.all.filter((label, number) => {
      const members = seen[number];
      label.point = [view.x(label.anchor[0]), view.y(label.anchor[1])];
      if (view.holds(...label.point)) return true;
      // A few strays among another group's dots get no label.
      if (!members.length || members.length < most / 3) return false;
      const mean = places => members.reduce((sum, dot) => sum + places[dot], 0) / members.length;
      label.point = [view.x(mean(dots.x)), view.y(mean(dots.y))];
      return true;
    });
    if (wanted.length) return wanted;
    // In empty space, the nearest group's label stands at the edge that faces it.
    const gap = ({ point: [x, y] }) => Math.hypot(x - view.width / 2, y - view.height / 2);
    return [...this.all].sort((a, b) => gap(a) - gap(b)).slice(0, 1);
  }

  freeBox({ element, point: [x, y] }, taken) {
    const width = element.offsetWidth, height = element.offsetHeight;
    const meet = (a, b) => [0, 1].every(i => a[i] < b[i] + b[i + 2] + 1 && b[i] < a[i] + a[i + 2] + 1);
    const boxes = [0, -0.5, 0.5, -1.1, 1.1].flatMap(down => [0, -0.25, 0.25, -0.5, 0.5].map(right => [
      clamp(x + (right - 0.5) * width, 0, this.view.width - width),
      clamp(y + (down - 0.5) * height, 0, this.view.height - height),
      width,
      height,
    ]));
    const free = boxes.find(box => !taken.some(other => meet(box, other)));
    if (free || taken.length > 1) return free;
    // The first label is never left out for the sake of the zoom buttons.
    return [taken[0][0] - width - 2, boxes[0][1], width, height];
  }
}
