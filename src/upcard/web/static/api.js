// Talking to the server, and noticing when it goes away and comes back.

const RETRY_MS = 700;
const banner = document.getElementById("offline");

/** The server's answer, with `error` if it refused and `offline` if it could not be reached. */
export async function call(path, body) {
  const post = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  let response;
  try {
    response = await fetch(`api/${path}`, body ? post : {});
  } catch {
    if (banner.hidden) awaitServer();
    return { error: "Not connected.", offline: true };
  }
  return response.json().catch(() => ({ error: "The server could not answer. Its window may say why." }));
}

async function awaitServer() {
  banner.hidden = false;
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  while ((await call("setup")).offline);
  banner.hidden = true;
  dispatchEvent(new Event("reconnected"));
}
