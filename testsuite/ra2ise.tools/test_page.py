"""The HTML page, in Chromium."""

import json
import os
import re
from urllib.parse import unquote

from project import ProjectTest

NAME = """<img src=x> "ü" & '<!--<script>'.c"""

# Uses the page as a reader would, and leaves what it saw in the title.
VISIT = """<script>
const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
const column = n => all(`tbody tr:not([hidden]) td:nth-child(${n})`, cell => cell.textContent);
const seen = {facts: all("li", item => item.textContent), saved: column(5), files: column(2),
              points: all("circle", point => point.getBBox().width), images: all("img", String)};
document.querySelector("#by-name button").click();
seen.up = column(1);
document.querySelector("#by-name button").click();
seen.down = column(1);
const filter = document.querySelector("input");
filter.value = "flood";
filter.dispatchEvent(new Event("input"));
seen.filtered = column(1);
document.querySelector("tbody tr:not([hidden]) button").click();
seen.titles = all("#before-title, #after-title", title => title.textContent);
seen.listings = all("pre", listing => [listing.textContent, listing.offsetTop]);
document.title = encodeURIComponent(JSON.stringify(seen));
</script>"""


class Page(ProjectTest):
    def visit(self, page):
        self.write("visit.html", (self.root / page).read_text() + VISIT)
        dom = self.run_command(
            "chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
            "--disable-background-networking", "--disable-component-update", "--disable-sync",
            *(["--no-sandbox"] if os.geteuid() == 0 else []), "--window-size=1200,900",
            f"--user-data-dir={self.root / 'profile'}", "--dump-dom", self.root / "visit.html")
        return json.loads(unquote(re.search("<title>(.*?)</title>", dom)[1]))

    def test_page_sorts_filters_and_shows_assembly(self):
        self.write(NAME, "int größe(int a) { return a * 5; }\n")
        output = self.tool("ra2ise-measure", "example.c", NAME, "--flags=-fno-pie",
                           "--html", "page.html")
        seen = self.visit("page.html")

        self.assertIn("Size: ", seen["facts"][0])
        for fact in seen["facts"]:
            self.assertIn(fact, output)
        self.assertEqual(seen["points"], [8, 8, 8])
        self.assertEqual(seen["saved"], sorted(seen["saved"], key=int, reverse=True))
        self.assertEqual(seen["up"], ["find", "flood", "größe", "main", "trace"])
        self.assertEqual(seen["down"], seen["up"][::-1])
        self.assertIn(NAME, seen["files"])
        self.assertEqual(seen["images"], [])
        self.assertEqual(seen["filtered"], ["flood"])
        self.assertEqual([title.split()[0] for title in seen["titles"]], ["flood", "flood"])
        (before, before_top), (after, after_top) = seen["listings"]
        self.assertGreater(min(before.count("\n"), after.count("\n")), 20)
        self.assertEqual(before_top, after_top)
