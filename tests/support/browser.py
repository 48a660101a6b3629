"""Chromium with every host but loopback blocked, and axe-core."""

import os
import shutil
from pathlib import Path

from kodizi.run.chromium import find_chromium

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
# In the resolver, not by routing: that would switch off the HTTP cache, and miss workers.
LOOPBACK_ONLY = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-quic",
]


# Chromium draws its own toolbar as web pages for each new profile, which doubles a test's cost.
# This list replaces Playwright's, so it repeats the services that would go to the network.
UNUSED_FEATURES = [
    *(
        "InitialWebUI",
        "PreloadTopChromeWebUI",
        "WebUIReloadButton",
        "SpareRendererForSitePerProcess",
    ),
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "PaintHolding"),
    *("MediaRouter", "DialMediaRouteProvider", "HttpsUpgrades", "OptimizationHints", "Translate"),
]


def launch(playwright):
    """Prefers the headless shell: the same engine, with a page at two thirds of the cost."""
    shell = "KODIZI_BROWSER" not in os.environ and shutil.which("chromium-headless-shell")
    arguments = [*LOOPBACK_ONLY, f"--disable-features={','.join(UNUSED_FEATURES)}"]
    return playwright.chromium.launch(executable_path=shell or find_chromium(), args=arguments)


def violations(page):
    """What axe-core finds against WCAG 2.2 AA on the whole page."""
    page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("runOnly => axe.run({runOnly})", WCAG_22_AA)["violations"]
    return [
        f"{rule['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
    ]
