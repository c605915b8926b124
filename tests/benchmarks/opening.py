"""Time an HTML report in Chromium: python -m tests.benchmarks.opening REPORT ...

Prints each report's size, and the best wall seconds of three tries: from opening it until its first
page is drawn, then to open a product from the overview, and to search for --query.
"""

import argparse
import sys
import time
from pathlib import Path

from tests.browser import CHROMIUM, chromium

TRIES = 3
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def seconds(page, step):
    start = time.perf_counter()
    step()
    page.wait_for_selector("body[aria-busy=false]", timeout=300_000)
    page.evaluate(PAINTED)
    return time.perf_counter() - start


def visit(browser, report, query):
    with browser.new_page() as page:
        opening = seconds(page, lambda: page.goto(report.resolve().as_uri(), timeout=300_000))
        link = page.locator("#rows a")
        product = seconds(page, link.first.click) if link.count() else 0
        if product:
            seconds(page, page.locator(".up").first.click)
        return opening, product, seconds(page, lambda: page.fill("#search", query))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("reports", nargs="+", type=Path)
    parser.add_argument("--query", default="broken")
    arguments = parser.parse_args()
    if CHROMIUM is None:
        sys.exit("Install Chromium and put it on PATH.")
    print("| Report | MB | Open | A product | Search |\n|---|---|---|---|---|")
    with chromium() as browser:
        for report in arguments.reports:
            tries = [visit(browser, report, arguments.query) for _ in range(TRIES)]
            best = " | ".join(f"{min(times):.2f}" for times in zip(*tries, strict=True))
            print(f"| {report.name} | {report.stat().st_size / 1e6:.1f} | {best} |", flush=True)


if __name__ == "__main__":
    main()
