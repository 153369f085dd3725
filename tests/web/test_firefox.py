"""One round in an ordinary Firefox. Puppeteer drives it, since Playwright needs a build of its own."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from helpers import ROOT
from web.driving import do_without


@pytest.mark.slow
def test_a_round_with_a_split_by_keys_and_a_click(site):
    names = (os.environ.get("UPCARD_FIREFOX", "firefox"), "firefox-esr")
    firefox = next(filter(None, map(shutil.which, names)), None)
    if firefox is None:
        do_without("No Firefox was found; install it or set UPCARD_FIREFOX.")
    if not (ROOT / "node_modules" / "puppeteer-core").is_dir() or not shutil.which("node"):
        do_without("Puppeteer is not installed; `npm install` fetches it.")

    site.stack("8s 6h 8d Tc 3h Ks 9c 9d")
    script = Path(__file__).with_name("firefox_round.js")
    printed = subprocess.check_output(["node", script, firefox, f"{site.link}#table"], timeout=300)
    assert json.loads(printed) == {"shown": ["WIN +50", "WIN +25", "575"], "fits": True, "faults": []}
