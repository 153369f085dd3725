"""Builds the static site: `python scripts/site/build.py [FOLDER]`.

Beside the page and the service worker there are two folders, each named by its contents: the runtime, which
seldom changes, and Upcard's own files. So a browser never mixes two versions, and fetches only what is new.
"""

import base64
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from zipfile import ZipFile

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
sys.path.insert(0, str(ROOT))

from hatch_build import build_for_browsers  # noqa: E402

PYODIDE, PYODIDE_SHA256 = (
    "pyodide@314.0.8",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
WHEELS = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "--only-binary", ":all:")
STATIC = ROOT / "src" / "upcard" / "web" / "static"
# These keep their names, at the top of the site.
UNVERSIONED = ("manifest.json", "icon-192.png", "icon-512.png")
POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'"


def build(site: Path) -> None:
    if site.exists() and any(site.iterdir()) and not (site / "service_worker.js").exists():
        sys.exit(f"{site} holds something other than a site of Upcard's. Choose another folder.")
    downloads = _runtime()
    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch)
        runtime = _named_by_contents(shutil.copytree(downloads / "runtime", made / "runtime"))
        app = _named_by_contents(_app(made / "app", downloads, runtime))
        for name in UNVERSIONED:
            shutil.copy(STATIC / "site" / name, made)
        shutil.copy(downloads / "licences.txt", made)
        (made / "index.html").write_text(_page(app.name), "utf-8")
        (made / "service_worker.js").write_text(_service_worker(made, app.name), "utf-8")
        # Or GitHub Pages would treat the folder as a blog's sources.
        (made / ".nojekyll").touch()
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(made, site).chmod(0o755)


def _runtime() -> Path:
    """Pyodide and the packages, compiled. That is slow, so they are kept until a pin or a script changes."""
    folder = ROOT / "build" / f"pyodide-{_digest(HERE)}"
    if (folder / "licences.txt").exists():
        return folder
    shutil.rmtree(folder, ignore_errors=True)
    (runtime := folder / "runtime").mkdir(parents=True)
    if not (npm := shutil.which("npm")):
        sys.exit("Building the site needs Node.js 20 or later, with npm.")
    subprocess.run([npm, "pack", "--silent", PYODIDE], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    [packed] = folder.glob("*.tgz")
    if hashlib.sha256(packed.read_bytes()).hexdigest() != PYODIDE_SHA256:
        sys.exit(f"The download of {PYODIDE} is not the one that is pinned.")
    with tarfile.open(packed) as archive:
        archive.extractall(folder, filter="data")
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
    subprocess.run([*pip, *WHEELS, "--require-hashes", "-r", HERE / "pins.txt", "-d", folder], check=True)
    # Not every host serves .mjs as JavaScript.
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        shutil.copy(folder / "package" / name, runtime / name.replace(".mjs", ".js"))
    _compile(folder, "runtime", folder)
    (folder / "licences.txt").write_text(_licences(folder), "utf-8")
    return folder


def _app(folder: Path, downloads: Path, runtime: Path) -> Path:
    left_out = shutil.ignore_patterns("party", "*.d.ts", "*.html", "service_worker.js", *UNVERSIONED)
    shutil.copytree(STATIC, folder, ignore=left_out)
    build_for_browsers(folder / "kernels.wasm")
    _compile(downloads, "app", folder)
    first = [runtime / "pyodide.asm.wasm", runtime / "python_stdlib.zip", folder / "upcard.zip"]
    facts = {
        "runtime": f"../../{runtime.name}/",
        "firstBytes": sum(path.stat().st_size for path in first),
        "lock": {"info": json.loads((downloads / "package" / "pyodide-lock.json").read_bytes())["info"]},
    }
    (folder / "site" / "build.js").write_text(f"export const BUILD = {json.dumps(facts)};\n", "utf-8")
    return folder


def _compile(downloads: Path, part: str, folder: Path) -> None:
    """Bytecode belongs to one version of Python, so Pyodide itself makes it."""
    subprocess.run(
        ["node", HERE / "run_in_pyodide.js", downloads / "package", ROOT, folder, part], check=True
    )


def _page(app: str) -> str:
    """The page of `upcard web`, with what the site adds to it."""
    page = (STATIC / "index.html").read_text("utf-8")
    head, loading = (STATIC / "site" / "additions.html").read_text("utf-8").split("<!-- In main: -->\n")
    page = page.replace("<html ", "<html data-site ").replace("</main>", f"\n{loading}</main>")
    page = page.replace(
        "  <title>", f'  <meta http-equiv="Content-Security-Policy" content="{POLICY}">\n  <title>'
    )
    page = page.replace('  <link rel="icon"', f'{head}  <link rel="icon"')
    return re.sub(r'(href|src)="([\w/]+\.(?:js|css|svg))"', rf'\1="{app}/\2"', page)


def _service_worker(site: Path, app: str) -> str:
    files = {
        path.relative_to(site).as_posix(): "sha256-"
        + base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
        for path in sorted(site.rglob("*"))
        if path.is_file() and path.name != "index.html"
    }
    facts = {"version": _digest(site), "app": app, "files": files}
    source = (STATIC / "site" / "service_worker.js").read_text("utf-8")
    return f"const SITE = {json.dumps(facts, indent=2)};\n\n{source}"


def _licences(downloads: Path) -> str:
    parts = [(HERE / "licences.txt").read_text("utf-8"), f"Upcard\n\n{(ROOT / 'LICENSE').read_text('utf-8')}"]
    # Pyodide's package has no licence files, but these two wheels have the same licences in full.
    titles = {"pathspec": "Pyodide", "typing_extensions": "Python, and typing_extensions"}
    for wheel in sorted(downloads.glob("*.whl")):
        package = wheel.name.partition("-")[0]
        with ZipFile(wheel) as archive:
            for name in archive.namelist():
                if re.search(r"\.dist-info/licenses/.*[^/]$", name):
                    title = f"{titles.get(package, package)}: {name.partition('licenses/')[2]}"
                    parts.append(f"{title}\n\n{archive.read(name).decode()}")
    return f"\n{'=' * 80}\n".join(parts)


def _named_by_contents(folder: Path) -> Path:
    return folder.rename(folder.with_name(f"{folder.name}-{_digest(folder)}"))


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


if __name__ == "__main__":
    build(target := Path(sys.argv[1]) if sys.argv[1:] else ROOT / "build" / "site")
    print(f"The site is in {target}")
