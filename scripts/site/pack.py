"""Run in Pyodide: packs Python as bytecode, so that no visitor waits for it to be compiled."""

import marshal
import re
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

FOLDER, SOURCE = Path("/folder"), Path("/checkout/src")
UNUSED_LIBRARY = re.compile(
    r"(_pyrepl|unittest|doctest|pydoc|pdb|bdb|trace|c?[pP]rofile|pstats|pickletools|optparse|multiprocessing"
    r"|xml/dom|xml/sax|xmlrpc|http|wsgiref|imaplib|poplib|smtplib|ftplib|mailbox|plistlib|configparser"
    r"|_pyio|_pydatetime|_pydecimal)\b"
)
# Only a spreadsheet needs it, so it comes with NumPy, after the first hand.
LATER_LIBRARY = "xml/"
UNUSED_IN_WHEELS = re.compile(
    r".*(\.dist-info/|/tests/|/f2py/|/testing/|/include/|/_examples/|\.(pyi|pxd|a)$)"
    r"|numpy/(fft|polynomial)/|.*(_tests|_simd|lapack_lite)\."
)
OTHER_FRONT_ENDS = re.compile(r"upcard/(cli|tui|web|plain|gym|textart|party|local_runner|__main__)\b")
WITHOUT_DOCSTRINGS = 2

Files = Iterable[tuple[str, bytes]]


def pack_runtime() -> None:
    library = dict(_unpacked([FOLDER / "package" / "python_stdlib.zip"], UNUSED_LIBRARY))
    later = [(name, library.pop(name)) for name in list(library) if name.startswith(LATER_LIBRARY)]
    _pack(FOLDER / "runtime" / "python_stdlib.zip", library.items(), WITHOUT_DOCSTRINGS)
    wheels = [wheel for wheel in sorted(FOLDER.glob("*.whl")) if not wheel.name.startswith("pathspec")]
    _pack(FOLDER / "runtime" / "packages.zip", [*later, *_unpacked(wheels, UNUSED_IN_WHEELS)])


def pack_app() -> None:
    names = sorted(str(path.relative_to(SOURCE)) for path in SOURCE.glob("upcard/**/*.py"))
    files = ((name, (SOURCE / name).read_bytes()) for name in names if not OTHER_FRONT_ENDS.match(name))
    _pack(FOLDER / "upcard.zip", files, WITHOUT_DOCSTRINGS)


def _unpacked(archives: Iterable[Path], unused: re.Pattern[str]) -> Iterator[tuple[str, bytes]]:
    for path in archives:
        with ZipFile(path) as archive:
            yield from ((name, archive.read(name)) for name in archive.namelist() if not unused.match(name))


def _pack(path: Path, files: Files, optimize: int = 0) -> None:
    """With no dates in it, so that the same sources always give the same archive."""
    with ZipFile(path, "w") as archive:
        for name, content in files:
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
                name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, compresslevel=9)
