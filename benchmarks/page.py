"""The web page's frames in Chromium with no GPU, beside a canvas path for each dot.

python -m benchmarks.page CORPUS.csv [--rows 30000]    with the columns text and label
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from orangecontrib.zhtext.steps import Clusters, Reduce, TfIdf, save_page

from .browser import LAPTOP, PHONE, chromium
from .corpora import spliced
from .keywords import tokens
from .measure import print_header, print_row, timed

FRAMES = 60
# What the reader does in each frame. Wheel and search go through the page's own handlers.
ACTIONS = {
    "Pan": "view.zoom = 1.3; view.move(frame % 20 < 10 ? -6 : 6, 0)",
    "Zoom": """byId("map").dispatchEvent(new WheelEvent("wheel", {
        deltaY: frame % 30 < 15 ? -40 : 40,
        clientX: byId("map").getBoundingClientRect().x + view.width / 2,
        clientY: byId("map").getBoundingClientRect().y + view.height / 2,
    }))""",
    "Search": """byId("search").value = ["的", "不", "不错", "中国", "a", "好 快"][frame % 6];
        byId("search").dispatchEvent(new Event("input"))""",
}
RUN = """async () => {
    const gaps = [];
    reset();
    await new Promise(requestAnimationFrame);
    for (let frame = 0, last = performance.now(); frame < %d; frame++) {
        %s;
        await new Promise(requestAnimationFrame);
        gaps.push(-last + (last = performance.now()));
    }
    return gaps;
}"""
PATHS = """() => { dots.stamp = (pixels, which, inks, opacity, sharpness) => {
    const pen = dots.canvas.getContext("2d");
    pen.putImageData = () => {};
    if (which === dots.all) pen.clearRect(0, 0, dots.canvas.width, dots.canvas.height);
    pen.globalAlpha = opacity;
    const colours = dots.looks.map(look => `rgb(${look.colour})`);
    for (const dot of dots.inView(which)) {
        const look = dots.look[dot], radius = Math.sqrt(inks[look].mask.cover.length / 4);
        pen.fillStyle = colours[look];
        pen.beginPath();
        pen.arc(view.x(dots.x[dot]) * sharpness, view.y(dots.y[dot]) * sharpness, radius, 0, 7);
        pen.fill();
    }
} }"""


def frames(page, action, count):
    """Milliseconds from one frame to the next; a screen shows one every 16.7."""
    return np.array(page.evaluate(RUN % (count, action)))


def measure(browser, device, screen, path):
    page = browser.new_page(**screen)
    opening = timed(lambda: (page.goto(path.as_uri()), frames(page, "", 1)))[0]
    page.wait_for_timeout(1000)
    ours = {name: frames(page, action, FRAMES) for name, action in ACTIONS.items()}
    page.evaluate(PATHS)
    for name, action in ACTIONS.items():
        rival = np.median(frames(page, action, FRAMES // 4))
        median, slow = np.percentile(ours[name], [50, 95])
        times = (f"{each:.0f}" for each in (median, slow, rival))
        print_row(device, f"{opening:.1f}", name, *times, f"{rival / median:.1f}")
    page.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--rows", type=int, default=30_000)
    arguments = parser.parse_args()
    frame = pd.read_csv(arguments.corpus).dropna(subset="text")
    rows = arguments.rows
    frame = frame.head(rows) if len(frame) >= 0.99 * rows else spliced(frame, rows)
    result = Clusters(count=20, find="map").run(Reduce("svd")(TfIdf()(tokens(frame))))
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        path = Path(folder, "map.html")
        seconds = timed(lambda: save_page(result, path))[0]
        print(f"{len(frame):,} documents: {path.stat().st_size / 1e6:.1f} MB in {seconds:.1f} s")
        print_header("Screen", "Opens, s", "", "Frame, ms", "95%", "Paths, ms", "Paths ÷ ours")
        measure(browser, "Laptop", LAPTOP, path)
        measure(browser, "Phone", PHONE, path)


if __name__ == "__main__":
    main()
