const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

// The part of the map that is shown. Places on the map go from 0 to 1; the rest is in pixels.
class View {
  constructor(element, changed) {
    Object.assign(this, { changed, width: 1, height: 1, left: 0, top: 0, zoom: 1 });
    new ResizeObserver(() => {
      this.width = element.clientWidth || 1;
      this.height = element.clientHeight || 1;
      changed();
    }).observe(element);
  }

  x(place) { return (place - this.left) * this.zoom * this.width; }
  y(place) { return (place - this.top) * this.zoom * this.height; }
  holds(x, y) { return x >= 0 && y >= 0 && x <= this.width && y <= this.height; }

  move(right, down) {
    this.left = clamp(this.left - right / this.zoom / this.width, 0, 1 - 1 / this.zoom);
    this.top = clamp(this.top - down / this.zoom / this.height, 0, 1 - 1 / this.zoom);
    this.changed();
  }

  // What lies at x and y stays there.
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const before = this.zoom;
    this.zoom = clamp(before * factor, 1, 200);
    this.move(x - x * this.zoom / before, y - y * this.zoom / before);
  }

  showAll() { this.zoomBy(0); }
}
