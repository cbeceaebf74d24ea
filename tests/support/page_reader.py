"""Someone who reads the web page, and sees only what the screen shows."""

import io
import json
from base64 import b64decode

import lxml.html
import numpy as np
from PIL import Image, ImageColor

_TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def content_of(html):
    return json.loads(lxml.html.fromstring(html).get_element_by_id("content").text)


class Reader:
    def __init__(self, page, path, html):
        self.page, self.problems = page, []
        self._content = content_of(html)
        path.write_text(html, encoding="utf-8")
        page.set_default_timeout(20_000)
        page.on("pageerror", self.problems.append)
        page.on("dialog", lambda dialog: (self.problems.append(dialog), dialog.dismiss()))
        page.on("console", self.problems.append)  # where a blocked request would be reported
        page.on("request", lambda asked: asked.url == path.as_uri() or self.problems.append(asked))
        page.goto(path.as_uri())

    def settle(self):
        self.page.evaluate(_TWO_FRAMES)

    def text(self, selector):
        return " ".join(self.page.inner_text(selector).split())

    def listed(self):
        return self.page.locator("#list article p").all_text_contents()

    def search(self, query):
        self.page.fill("#search", query)
        return self.text("#count")

    def box(self, selector="#map"):
        return np.array(list(self.page.locator(selector).bounding_box().values()))

    def dot(self, row):
        """Where it is on the screen while the whole map is shown."""
        dots = self._content["dots"]
        number, box = dots["row"].index(row), self.box()
        return (box[:2] + box[2:] * [dots["x"][number], dots["y"][number]]).tolist()

    def labels(self):
        """The box of each label that can be seen, by its heading."""
        self.settle()
        return self.page.locator("#labels div:visible").evaluate_all(
            """all => Object.fromEntries(all.map(label => {
                const { x, y, width, height } = label.getBoundingClientRect();
                return [label.firstChild.textContent, [x, y, width, height]];
            }))"""
        )

    def pixels_in(self, colour):
        """The places on the canvas, in the screen's pixels, that have nearly this colour."""
        self.settle()
        url = self.page.evaluate("document.querySelector('canvas').toDataURL()")
        pixels = np.array(Image.open(io.BytesIO(b64decode(url.partition(",")[2]))), dtype=int)
        is_near = np.abs(pixels[..., :3] - ImageColor.getrgb(colour)).max(axis=2) < 60
        box = self.box()
        return box[:2] + (np.argwhere(is_near)[:, ::-1] + 0.5) * box[2] / pixels.shape[1]

    def slide(self, *fingers):
        """Each finger goes from one point to another. Playwright itself can only tap."""
        session = self.page.context.new_cdp_session(self.page)
        for kind, share in ("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1):
            places = [np.add(start, share * np.subtract(end, start)) for start, end in fingers]
            points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(places)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
