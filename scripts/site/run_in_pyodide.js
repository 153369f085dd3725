// Runs pack.py in Pyodide, for build.py:  node run_in_pyodide.js PYODIDE CHECKOUT FOLDER PART

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, checkout, folder, part] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(resolve(pyodideFolder, "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/checkout", resolve(checkout));
pyodide.mountNodeFS("/folder", resolve(folder));
pyodide.runPython(`import runpy; runpy.run_path("/checkout/scripts/site/pack.py")["pack_${part}"]()`);
