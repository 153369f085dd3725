"""Compiles the kernels with the C compiler in the `ziglang` package, which builds for any platform.

Hatch runs this for a wheel or an editable install: for this machine, or for `UPCARD_PLATFORM`.
Run by itself, it builds them again in place.
"""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

KERNELS = Path(__file__).parent / "src" / "upcard" / "kernels"
# Sums are worked just as they are written, so every width and platform gives the same bits.
FLAGS = ("-std=c11", "-O3", "-ffreestanding", "-ffp-contract=off", "-fvisibility=hidden")
WARNINGS = ("-Wall", "-Wextra", "-Wshadow", "-Werror")


class Platform(NamedTuple):
    """`cpus` gives what each width of vector, in bits, asks of the processor."""

    target: str
    tag: str
    suffix: str
    cpus: dict[int, str]


# `vector_width` in platform.c checks for these same features.
X86, ARM = {128: "baseline", 256: "baseline+avx2+bmi+bmi2+popcnt"}, {128: "baseline"}
PLATFORMS = {
    "linux-x86_64": Platform("x86_64-linux-none", "manylinux2014_x86_64.musllinux_1_1_x86_64", ".so", X86),
    "linux-arm64": Platform("aarch64-linux-none", "manylinux2014_aarch64.musllinux_1_1_aarch64", ".so", ARM),
    "darwin-x86_64": Platform("x86_64-macos.11.0", "macosx_11_0_x86_64", ".dylib", X86),
    "darwin-arm64": Platform("aarch64-macos.11.0", "macosx_11_0_arm64", ".dylib", ARM),
    "win32-x86_64": Platform("x86_64-windows", "win_amd64", ".dll", X86),
}


def this_platform() -> str:
    # Windows on Arm runs an x86-64 Python, and then names the processor and not that Python.
    machine = "x86_64" if "AMD64" in sys.version else platform.machine().lower()
    return f"{sys.platform}-{machine.replace('aarch64', 'arm64')}"


def build(chosen: Platform, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda width: _compile(chosen, width, folder), chosen.cpus))


def _compile(chosen: Platform, width: int, folder: Path) -> None:
    name = f"kernels-{width}{chosen.suffix}"
    zig = [sys.executable, "-m", "ziglang", "build-lib", "-dynamic", "-O", "ReleaseFast", "-fstrip"]
    # Zig's runtime takes longer to build than the kernels do. Only Windows needs it, to probe the stack.
    runtime = [] if "windows" in chosen.target else ["-fno-compiler-rt", "-z", "defs"]
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        machine = ["-target", chosen.target, f"-mcpu={chosen.cpus[width]}", "--name", Path(name).stem]
        sources = ["-cflags", *FLAGS, *WARNINGS, "--", *map(str, sorted(KERNELS.glob("*.c")))]
        subprocess.run([*zig, *runtime, *machine, f"-femit-bin={name}", *sources], cwd=scratch, check=True)
        # A new file, since writing over the old one would crash a game that has it loaded.
        Path(scratch, name).replace(folder / name)


def build_for_browsers(target: Path) -> None:
    """A WebAssembly side module, which Pyodide's `ctypes` loads as it would any shared library."""
    zig = [sys.executable, "-m", "ziglang"]
    machine = ("--target=wasm32-unknown-emscripten", "-fPIC", "-msimd128", "-mbulk-memory")
    headers = Path(find_spec("ziglang").origin).with_name("lib") / "include"
    sources = sorted(KERNELS.glob("*.c"))
    with tempfile.TemporaryDirectory() as scratch:
        compiler = [*zig, "clang", "-c", *machine, "-isystem", headers, *FLAGS, *WARNINGS]
        subprocess.run([*compiler, *sources], cwd=scratch, check=True)
        linker = [*zig, "wasm-ld", "-shared", "--experimental-pic", "--export-dynamic", "--strip-debug"]
        subprocess.run([*linker, *sorted(Path(scratch).glob("*.o")), "-o", target.absolute()], check=True)


class KernelsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        name = os.environ.get("UPCARD_PLATFORM") or this_platform()
        if name not in PLATFORMS:
            self.app.display_warning(f"There are no kernels for {name}: only the games will work.")
            return
        self._scratch = Path(tempfile.mkdtemp())
        folder = KERNELS / "lib" if version == "editable" else self._scratch
        build(PLATFORMS[name], folder)
        if version != "editable":
            build_data["force_include"][str(folder)] = "upcard/kernels/lib"
            build_data.update(pure_python=False, tag=f"py3-none-{PLATFORMS[name].tag}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if hasattr(self, "_scratch"):
            shutil.rmtree(self._scratch)


if __name__ == "__main__":
    build(PLATFORMS[this_platform()], KERNELS / "lib")
