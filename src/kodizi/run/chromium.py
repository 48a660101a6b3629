"""Finds a Chromium or Chrome for Playwright to drive."""

import os
import shutil

CANDIDATES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)


def find_chromium() -> str | None:
    """`KODIZI_BROWSER`, or an installed one. None leaves it to Playwright's own download."""
    installed = (shutil.which(os.path.expandvars(name)) for name in CANDIDATES)
    return os.environ.get("KODIZI_BROWSER") or next(filter(None, installed), None)
