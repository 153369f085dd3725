"""axe-core finds nothing on any page or dialog."""

import pytest
from playwright.sync_api import expect

from helpers import ROOT
from web.driving import PHONE, do_without, next_frames
from web.scenes import SCENES

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
    ({ id, nodes }) => nodes.slice(0, 3).map(node => `${id}: ${node.target}: ${node.failureSummary}`))"""


@pytest.fixture(scope="module")
def axe():
    if not AXE.is_file():
        do_without("axe-core is not installed; `npm install` fetches it.")
    return AXE.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", SCENES)
def test_axe_finds_no_violation_on_a_desktop_or_a_phone(axe, site, visit, name):
    page, asked_about = SCENES[name](site, visit)
    expect(page.locator(asked_about[0]).first).to_be_attached()
    page.evaluate("document.querySelectorAll('details').forEach(group => group.open = true)")
    page.evaluate(axe)
    assert page.evaluate(VIOLATIONS) == []
    page.set_viewport_size(PHONE["viewport"])
    next_frames(page)
    assert page.evaluate(VIOLATIONS) == []
