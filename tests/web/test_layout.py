"""On every page and at every size, whatever is being asked about is on screen, uncovered and accessible."""

import pytest
from playwright.sync_api import expect

from helpers import ROOT
from web.driving import PHONE, after, do_without, go_to, next_frames
from web.scenes import SCENES

pytestmark = pytest.mark.server_only

SIZES = [(360, 640), (640, 360), (844, 390), (768, 1024), (1100, 620), (1440, 900)]
FAULTS = """selectors => {
    const faults = [];
    for (const selector of selectors) {
        const nodes = [...document.querySelectorAll(selector)].filter(node => node.checkVisibility());
        if (nodes.length === 0) faults.push(`${selector}: missing`);
        for (const node of nodes) {
            const box = node.getBoundingClientRect();
            const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
            // The middle of each edge, since corners are rounded and cards overlap on the right.
            const points = [[x, box.top + 2], [x, box.bottom - 2], [box.left + 2, y], [box.right - 2, y]];
            const covers = points.map(point => document.elementFromPoint(...point));
            const isClear = cover => node.contains(cover) || node.matches(".card") && cover?.closest(".card");
            const name = `${selector} "${node.textContent.slice(0, 20)}"`;
            if (!covers.every(isClear)) faults.push(`${name}: off screen or covered`);
            if (node.matches("input") && node.scrollWidth > node.clientWidth) faults.push(`${name}: cut`);
        }
    }
    for (const node of document.querySelectorAll("html, main, dialog .scrolls")) {
        if (node.scrollWidth > node.clientWidth) faults.push(`${node.tagName} scrolls sideways`);
        if (node.scrollTop > 0) faults.push(`${node.tagName} has been scrolled`);
    }
    return faults;
}"""
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
    ({ id, nodes }) => nodes.slice(0, 3).map(node => `${id}: ${node.target}: ${node.failureSummary}`))"""


def run_axe(page):
    if not AXE.is_file():
        do_without("The layout is sound, but axe-core is not installed; `npm install` fetches it.")
    page.evaluate("document.querySelectorAll('details').forEach(group => group.open = true)")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = []
    for width, height in (SIZES[-1], SIZES[0]):
        page.set_viewport_size({"width": width, "height": height})
        next_frames(page)
        found += page.evaluate(VIOLATIONS)
    return found


@pytest.mark.parametrize("name", SCENES)
def test_what_is_asked_about_is_on_screen_uncovered_and_passes_axe(site, visit, name):
    page, asked_about = SCENES[name](site, lambda *place, **options: visit(*place, **options | PHONE))
    expect(page.locator(asked_about[0]).first).to_be_attached()
    faults = {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        next_frames(page)
        faults[width, height] = page.evaluate(FAULTS, asked_about)
    assert {size: found for size, found in faults.items() if found} == {}
    assert run_axe(page) == []


def test_the_checks_notice_what_is_covered_off_screen_missing_or_unnamed(visit):
    page = visit(**PHONE)
    after(page, "has 500")
    assert len(page.evaluate(FAULTS, [".coach label:nth-of-type(3)", ".nothing"])) == 2
    page.keyboard.press("?")
    assert page.evaluate(FAULTS, [".plate"]) == ['.plate "Player 1500": off screen or covered']
    page.evaluate("document.querySelector('dialog').append(document.createElement('button'))")
    assert run_axe(page)[0].startswith("button-name")


def test_a_chips_figure_is_clear_of_the_marks_on_its_edge(visit):
    page = visit(**PHONE)
    after(page, "has 500")
    figure, centre = page.locator("button.chip-100").evaluate(
        """chip => {
            const [text, style] = [document.createRange(), getComputedStyle(chip)];
            text.selectNodeContents(chip);
            const diagonal = Math.hypot(text.getBoundingClientRect().width, parseFloat(style.fontSize));
            return [diagonal, chip.offsetWidth * style.backgroundImage.match(/([0-9.]+)%/)[1] / 100];
        }"""
    )
    assert figure < centre


def test_a_page_does_not_keep_what_the_last_one_told_a_screen_reader(visit):
    page = visit()
    expect(page.locator("#announcer")).to_contain_text("has 500")
    go_to(page, "Plans and trips")
    expect(page.locator("#announcer")).to_have_text("")


def test_no_pip_runs_into_another(visit):
    crowded = visit().evaluate(
        """async () => {
            const { card } = await import("./shared/cards.js");
            return [..."789T"].flatMap(rank => [..."shdc"].map(suit => rank + suit)).filter(code => {
                const paths = [...document.body.appendChild(card(code)).querySelectorAll("svg > path")];
                if (paths.length < 7) return true;
                const inverses = paths.map(path => path.transform.baseVal.consolidate().matrix.inverse());
                for (let x = 28; x < 72; x++) for (let y = 22; y < 118; y++) {
                    const point = new DOMPoint(x, y);
                    const isOver = (path, at) => path.isPointInFill(point.matrixTransform(inverses[at]));
                    if (paths.filter(isOver).length > 1) return true;
                }
            });
        }"""
    )
    assert crowded == []
