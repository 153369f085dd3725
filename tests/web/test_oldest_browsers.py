"""The check in `make lint` that holds the pages to the oldest browsers that we serve."""

import json
import shutil
import subprocess

from helpers import ROOT
from web.driving import do_without

# Each line, and the feature in it that one of our browsers lacks. The first of each file is old enough.
LINES = {
    "page.js": {
        'export const fine = [1].at(-1) && document.querySelector("a:has(p)") && { union: 1 }.union;': "",
        'document.querySelector(":popover-open");': "css.selectors.popover-open",
        'document.createElement("div").hidePopover();': "api.HTMLElement.hidePopover",
        'document.querySelector("p")?.checkVisibility();': "api.Element.checkVisibility",
        'document.body.addEventListener("scrollend", () => {});': "api.Element.scrollend_event",
        "AbortSignal.any([]);": "api.AbortSignal.any_static",
        "Object.groupBy([], String);": "javascript.builtins.Object.groupBy",
        "new Set().union(new Set());": "javascript.builtins.Set.union",
        "requestIdleCallback(() => {});": "api.Window.requestIdleCallback",
        'html("div", { popover: true });': "html.global_attributes.popover",
    },
    "page.css": {
        "a:has(b) { width: min(1rem, 5cqw, 2dvh); }": "",
        "a:popover-open { top: 0; }": "css.selectors.popover-open",
        "a { anchor-name: --a; }": "css.properties.anchor-name",
        "a { background-clip: border-area; }": "css.properties.background-clip.border-area",
        "a { color: light-dark(red, blue); }": "css.types.color.light-dark",
        "a { position: fixed; width: 2cap; }": "css.types.length.cap",
        "a { b { top: 0; } }": "css.selectors.nesting",
        "a { & b { top: 0; } }": "css.selectors.nesting",
        "@starting-style { a { top: 0; } }": "css.at-rules.starting-style",
        "@media (scripting: none) { a { top: 0; } }": "css.at-rules.media.scripting",
    },
}


def test_the_check_fails_on_each_newer_feature_and_names_its_line(tmp_path):
    if not (shutil.which("node") and (ROOT / "node_modules" / "css-tree").exists()):
        do_without("This needs Node.js and `npm install`.")
    (static := tmp_path / "static").mkdir()
    for name, lines in LINES.items():
        (static / name).write_text("\n".join(lines))
    (static / "page.html").write_text('<p class="fine">Fine</p><search></search>')
    options = {"allowJs": True, "lib": ["esnext", "dom"], "types": []}
    (tmp_path / "tsconfig.json").write_text(json.dumps({"compilerOptions": options, "include": ["static"]}))

    command = ["node", ROOT / "scripts" / "check-browsers.js"]
    check = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    found = {line.split(" is not in ")[0].replace("\\", "/") for line in check.stderr.splitlines()}
    wanted = {
        f"static/{name}:{number}: {feature}"
        for name, lines in LINES.items()
        for number, feature in enumerate(lines.values(), 1)
        if feature
    }
    assert (check.returncode, found) == (1, wanted | {"static/page.html: html.elements.search"})


def test_the_manual_names_the_browsers_that_are_checked():
    oldest = json.loads((ROOT / "scripts" / "oldest-browsers.json").read_text())["oldestBrowsers"]
    manual = (ROOT / "docs" / "browser.md").read_text("utf-8")
    assert [name for name in oldest if f"{name.split('_')[0].title()} {oldest[name]}" not in manual] == []
