// Mouse, trackpad, fingers and keys on the map.
function watchGestures(element, view, { tap, hover, leave, enter }) {
  const pointers = new Map();
  let travelled = 0;

  function place(event) {
    const box = element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  function grip() {
    const [first, second = first] = pointers.values();
    const spread = Math.hypot(first[0] - second[0], first[1] - second[1]);
    return { x: (first[0] + second[0]) / 2, y: (first[1] + second[1]) / 2, spread };
  }

  element.onpointerdown = event => {
    if (event.button) return;
    travelled = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, place(event));
    element.setPointerCapture(event.pointerId);
    leave();
  };

  element.onpointermove = event => {
    if (!pointers.has(event.pointerId)) return hover(...place(event), event);
    const before = grip();
    pointers.set(event.pointerId, place(event));
    const now = grip();
    travelled += Math.hypot(now.x - before.x, now.y - before.y);
    if (before.spread && now.spread) view.zoomBy(now.spread / before.spread, before.x, before.y);
    view.move(now.x - before.x, now.y - before.y);
  };

  element.onpointerup = event => {
    const isFinger = event.pointerType === "touch";
    const stayed = travelled < (isFinger ? 12 : 5);
    if (pointers.delete(event.pointerId) && stayed) tap(...place(event), isFinger);
  };
  element.onpointercancel = event => pointers.delete(event.pointerId);
  element.onpointerleave = leave;

  // A trackpad sends many small steps, and with Ctrl if it is pinched; a wheel sends few large ones.
  element.addEventListener("wheel", event => {
    event.preventDefault();
    const pixels = event.deltaMode ? 40 * event.deltaY : event.deltaY;
    const step = clamp(-pixels * (event.ctrlKey ? 0.01 : 0.002), -0.25, 0.25);
    view.zoomBy(Math.exp(step), ...place(event));
    leave();
  }, { passive: false });

  const keys = {
    ArrowLeft: () => view.move(60, 0),
    ArrowRight: () => view.move(-60, 0),
    ArrowUp: () => view.move(0, 60),
    ArrowDown: () => view.move(0, -60),
    "+": () => view.zoomBy(1.5),
    "=": () => view.zoomBy(1.5),
    "-": () => view.zoomBy(1 / 1.5),
    Enter: enter,
  };
  element.onkeydown = event => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  };
}
