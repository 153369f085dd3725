// The live connection, which mends itself. Nothing is sent a second time: the server says how things stand.

const RETRY_MS = { first: 300, most: 3000 };
// The server sends something every four seconds. A phone that has slept may never be told that it was cut off.
const SILENCE_MS = { usual: 10_000, onWaking: 5000 };
const FIRST_FINAL_CODE = 4000;

/**
 * @param {object} hello
 * @param {object} listeners
 * @param {(message: object) => void} listeners.onMessage
 * @param {(state: LiveState) => void} listeners.onChange
 * @param {(code: number) => void} listeners.onGoodbye
 * @returns {PartySend}
 */
export function connect(hello, { onMessage, onChange, onGoodbye }) {
  /** @type {WebSocket | null} */
  let socket = null;
  let hasOpened = false;
  let [heardAt, retryMs, retry, isOver] = [0, RETRY_MS.first, 0, false];

  function open() {
    clearTimeout(retry);
    heardAt = Date.now();
    socket = new WebSocket(`ws://${location.host}/live`);
    socket.onopen = () => socket?.send(JSON.stringify(hello));
    socket.onmessage = ({ data }) => {
      [heardAt, retryMs] = [Date.now(), RETRY_MS.first];
      hasOpened = true;
      onChange("live");
      onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      isOver = code >= FIRST_FINAL_CODE;
      if (isOver) onGoodbye(code);
      else lose();
    };
  }

  function lose() {
    if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    socket = null;
    onChange(hasOpened ? "lost" : "unopened");
    retry = setTimeout(open, retryMs);
    retryMs = Math.min(2 * retryMs, RETRY_MS.most);
  }

  /** @param {number} patience */
  function check(patience) {
    if (!isOver && socket && Date.now() - heardAt > patience) lose();
  }

  function wake() {
    check(SILENCE_MS.onWaking);
    if (!socket && !document.hidden) open();
  }

  setInterval(check, 1000, SILENCE_MS.usual);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  open();
  return (message) => socket?.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
}
