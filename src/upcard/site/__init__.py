"""The static site's front end: the dispatcher in a browser's worker, under Pyodide."""
