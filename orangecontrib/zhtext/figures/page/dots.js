// Dots are stamped straight into pixels: a canvas takes too long over 30,000 paths with no GPU.
class Dots {
  constructor(canvas, view, { dots, looks, outlines, opacity, texts }) {
    Object.assign(this, dots, { canvas, view, looks, outlines, opacity });
    this.dotOf = new Int32Array(texts.length).fill(-1);
    this.row.forEach((row, dot) => { this.dotOf[row] = dot; });
    this.all = this.row.map((row, dot) => dot);
    this.masks = new Map();
    this.light(null);
  }

  of(rows) { return rows.map(row => this.dotOf[row]).filter(dot => dot >= 0); }

  // Dims all dots but those of these rows; null dims none.
  light(rows) {
    this.lit = rows ? Array.from(Int32Array.from(this.of(rows)).sort()) : this.all;
    this.isDimmed = Boolean(rows);
  }

  inView(dots) {
    return dots.filter(dot => this.view.holds(this.view.x(this.x[dot]), this.view.y(this.y[dot])));
  }

  // The rows of those of the dots that are within reach, the nearest first.
  near(dots, x, y, reach) {
    const { view } = this, square = value => value * value;
    const gap = dot => square(view.x(this.x[dot]) - x) + square(view.y(this.y[dot]) - y);
    const found = dots.filter(dot => gap(dot) <= square(reach));
    return found.sort((a, b) => gap(a) - gap(b)).map(dot => this.row[dot]);
  }

  // How much a shape covers of each pixel in a square, from 0 to 255.
  mask(shape, size) {
    const key = `${shape} ${size}`, side = 2 * Math.ceil(size * 0.72);
    if (!this.masks.has(key)) {
      const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
      const pen = canvas.getContext("2d", { willReadFrequently: true });
      pen.setTransform(size / 100, 0, 0, size / 100, side / 2, side / 2);
      pen.fill(new Path2D(this.outlines[shape]));
      const cover = pen.getImageData(0, 0, side, side).data.filter((value, at) => at % 4 === 3);
      const used = [...cover.keys()].filter(at => cover[at] > 8);
      this.masks.set(key, {
        reach: side / 2,
        across: Int32Array.from(used, at => at % side - side / 2),
        down: Int32Array.from(used, at => Math.floor(at / side) - side / 2),
        cover: Uint8Array.from(used, at => cover[at]),
      });
    }
    return this.masks.get(key);
  }

  draw() {
    const { canvas, view } = this, sharpness = Math.min(devicePixelRatio, 2);
    const width = Math.ceil(view.width * sharpness), height = Math.ceil(view.height * sharpness);
    if (this.image?.width !== width || this.image.height !== height) {
      Object.assign(canvas, { width, height });
      this.image = new ImageData(width, height);
    }
    const pixels = new Int32Array(this.image.data.buffer).fill(-1);
    // Sizes are meant for a laptop's whole map. Dots grow with the room that they have.
    const scale = clamp((view.zoom * Math.min(view.width, view.height) / 700) ** 0.4, 0.6, 2);
    const inks = (extra, depth) => this.looks.map(({ shape, size, colour }) => {
      const [red, green, blue] = colour.map(value => Math.round(255 - (255 - value) * depth));
      const mask = this.mask(shape, Math.round(2 * (size * scale + extra) * sharpness) / 2);
      return { mask, redBlue: red | blue << 16, green: green << 8 };
    });
    // Dimmed dots are pale rather than transparent, or a crowd of them would look lit.
    this.stamp(pixels, this.all, inks(0, this.isDimmed ? 0.15 : 1), this.opacity, sharpness);
    const extra = this.lit.length < 300 ? 2 : 0;
    if (this.isDimmed) this.stamp(pixels, this.lit, inks(extra, 1), 1, sharpness);
    canvas.getContext("2d").putImageData(this.image, 0, 0);
  }

  // A pixel is red, green, blue and opacity from its lowest byte up. Two are mixed at once.
  stamp(pixels, dots, inks, opacity, sharpness) {
    const { view } = this, { width, height } = this.image, strength = Math.round(257 * opacity);
    for (const dot of dots) {
      const x = Math.round(view.x(this.x[dot]) * sharpness) | 0;
      const y = Math.round(view.y(this.y[dot]) * sharpness) | 0;
      const { mask: { reach, across, down, cover }, redBlue, green } = inks[this.look[dot]];
      if (x < -reach || y < -reach || x > width + reach || y > height + reach) continue;
      for (let i = 0; i < cover.length; i++) {
        const column = x + across[i], line = y + down[i];
        if (column < 0 || line < 0 || column >= width || line >= height) continue;
        const at = line * width + column, old = pixels[at];
        const part = (cover[i] * strength + 128) >> 8, rest = 256 - part;
        const outer = Math.imul(old & 0xff00ff, rest) + Math.imul(redBlue, part) | 0;
        const middle = (old & 0xff00) * rest + green * part;
        pixels[at] = 0xff000000 | (outer >> 8 & 0xff00ff) | (middle >> 8 & 0xff00);
      }
    }
  }
}
