// Says why the site cannot start. It is a plain script, so that it runs where the modules cannot.

(() => {
  /** @param {string} cause The id of what to say. */
  function fail(cause) {
    for (const id of ["underway", "unfetched", "too-old"]) {
      const part = document.getElementById(id);
      if (part) part.hidden = id !== cause;
    }
  }

  const again = document.getElementById("again");
  if (again) again.onclick = () => location.reload();
  // A script that was not fetched tells only its own element, so this listens on the way down.
  addEventListener("error", (event) => fail(event.target === window ? "too-old" : "unfetched"), true);
  addEventListener("failed", (event) => fail(/** @type {CustomEvent<string>} */ (event).detail));
  if (!("WebAssembly" in window && "Worker" in window && "showModal" in document.createElement("dialog"))) {
    fail("too-old");
  }
})();
