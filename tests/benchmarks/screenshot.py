"""Redraw the README's picture of the report: python -m tests.benchmarks.screenshot"""

import sys

import cosum
from tests.browser import CHROMIUM, chromium
from tests.support import EXAMPLES, ROOT

PICTURE = ROOT / "docs" / "report.png"
MOST_BYTES = 250_000
WIDTH = 1200


def main():
    if CHROMIUM is None:
        sys.exit("Install Chromium and put it on PATH.")
    report = cosum.summarize(EXAMPLES / "reviews.csv").render("html").decode()
    with chromium() as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": 2000}, color_scheme="light")
        page.set_content(report)
        page.wait_for_selector("body[aria-busy=false]")
        product = page.locator("article").first
        product.locator(".negative summary").nth(1).click()
        page.mouse.move(0, 0)
        box = product.bounding_box()
        clip = {"x": 0, "y": 0, "width": WIDTH, "height": box["y"] + box["height"] + 18}
        picture = page.screenshot(clip=clip)
    if len(picture) > MOST_BYTES:
        sys.exit(f"The picture has {len(picture):,} bytes; at most {MOST_BYTES:,} are allowed.")
    PICTURE.write_bytes(picture)
    print(f"{PICTURE}: {len(picture):,} bytes")


if __name__ == "__main__":
    main()
