"""The static site, served from a subfolder by a host that a test can break or update."""

import pickle
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path

_NUMBERS = count()
SUBFOLDER = "/games/upcard"
# Added to the game's worker. Before each request it runs the Python that the test has sent.
BACKSTAGE = """
const answering = self.onmessage;
let turn = Promise.resolve();
self.onmessage = (event) => {
  turn = turn.then(async () => {
    const { python, game, save } = await started;
    const source = await (await fetch("/staged")).text();
    if (source) {
      python.globals.set("game", game);
      python.runPython(source);
      await save.store();
    }
    answering(event);
  });
};
"""
STAGING = (
    Path(__file__).with_name("staging.py").read_text("utf-8") + "import pickle\nstage = Stage(game._context)"
)


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        host.asked.append(self.path)
        if self.path == "/staged":
            calls, host.calls[:] = host.calls[:], []
            self._send("\n".join([STAGING, *calls]) if calls else "")
        elif not self.path.startswith(f"{SUBFOLDER}/") or any(name in self.path for name in host.missing):
            self.send_error(404)
        elif host.is_staged and self.path.endswith("game_worker.js"):
            self._send(Path(self.translate_path(self.path)).read_text("utf-8") + BACKSTAGE)
        else:
            super().do_GET()

    def translate_path(self, path):
        self.directory = str(self.server.folder)
        return super().translate_path(path.removeprefix(SUBFOLDER))

    def _send(self, text):
        self.send_response(200)
        self.send_header("content-type", "text/javascript; charset=utf-8")
        self.send_header("cache-control", "no-store")
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """`missing` holds parts of the names of files that it will not serve."""

    request_queue_size = 128

    def __init__(self, folder, is_staged=False):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.is_staged = folder, is_staged
        self.asked, self.missing, self.calls = [], [], []
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.address = self.origin + SUBFOLDER
        threading.Thread(target=partial(self.serve_forever, poll_interval=0.02)).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A tab that is closed breaks its downloads off."""


class Remote:
    """Stands for an object in the game's worker. A call is made there before the page's next request."""

    def __init__(self, calls, source):
        self._calls, self._source = calls, source

    def __getattr__(self, name):
        return Remote(self._calls, f"{self._source}.{name}")

    def __call__(self, *arguments, **named):
        result = f"result_{next(_NUMBERS)}"
        given = f"given = pickle.loads({pickle.dumps((arguments, named))!r})"
        self._calls.append(f"{given}\n{result} = {self._source}(*given[0], **given[1])")
        return Remote(self._calls, result)


class StagedSite(Remote):
    """Does for the static site what a `Stage` does for the server, but cannot look at a game."""

    def __init__(self, folder):
        host = Host(folder, is_staged=True)
        super().__init__(host.calls, "stage")
        self.origin, self.address, self.stop, self.key = host.origin, host.address, host.stop, ""
        self.link = f"{host.address}/"
