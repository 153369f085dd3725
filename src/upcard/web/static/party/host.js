// The big screen: the game, the invitation, and the host's controls.

import { announce, byId, html, put } from "../shared/dom.js";
import { askForSound } from "../shared/sound.js";
import { stored } from "../shared/storage.js";
import { button } from "../shared/widgets.js";
import { clock } from "./clock.js";
import { makeInvitation } from "./invitation.js";
import { makeSettings } from "./settings.js";
import { openParty, setHeading, whenChanged } from "./shell.js";
import { consoleStage, tableStage } from "./stages.js";

/** @typedef {[label: string, message: Parameters<PartySend>[0], isMain?: boolean]} Command */

/**
 * What the host is likely to want now.
 * @param {PartyUpdate} update
 * @returns {Command[]}
 */
function commands(update) {
  const { room, host } = update;
  const match = { action: "match", number: host.rounds };
  /** @type {Command} */
  const playOn = ["Play on", { action: "play_on" }, room.phase === "over"];
  if (room.phase === "over")
    return host.canPlayOn ? [playOn, ["Start afresh", match]] : [["Play again", match, true]];
  if (room.phase === "gathering")
    return room.guests.some(({ isSeated }) => isSeated) ? [["Start the match", match, true]] : [];
  if (host.isHeldUp && host.hasDealt) return [["End, and show scores", { action: "call" }]];
  return host.canPlayOn ? [...skips(update), playOn] : skips(update);
}

/**
 * @param {PartyUpdate} update
 * @returns {Command[]}
 */
function skips({ room }) {
  const awaited = room.guests.filter(({ isAwaited }) => isAwaited);
  // While everyone has still to bet, only those who have gone are holding anything up.
  const areAllAsked =
    (room.phase === "betting" || awaited.length > 1) &&
    awaited.length === room.guests.filter(({ isSeated }) => isSeated).length;
  return awaited
    .filter(({ isHere }) => !(areAllAsked && isHere))
    .map(({ name }) => [`Skip ${name}`, { action: "skip", name }]);
}

/** @type {Parameters<typeof openParty>[1]} */
function hostScreen(setup, send, signal) {
  /** @type {PartyUpdate} */
  let latest;
  let refusal = "";
  /** @type {PartySend} */
  function act(message) {
    refusal = "";
    send({ ...message, moment: latest.room.moment });
  }

  const stage = setup.isConsole ? consoleStage(setup, act, signal) : tableStage(setup, signal);
  const [invitation, settings] = [makeInvitation(), makeSettings(setup, act)];
  const [message, buttons] = [html("p", { class: "message" }), html("div", { class: "commands" })];
  const footer = html("section", { class: "footer", "aria-label": "The turn" }, clock, message, buttons);
  const root = html("div", { class: "page host-page" }, stage.parts, invitation.root, footer);
  const offer = whenChanged((/** @type {Command[]} */ list) =>
    put(
      buttons,
      list.map(([label, sent, isMain]) => button({ class: isMain && "primary" }, () => obey(sent), label)),
    ),
  );

  /** @type {PartySend} Asks first, if the evening's play would be stopped or lost. */
  function obey(sent) {
    if (sent.action === "call") settings.askToEnd();
    else if (sent.action === "match" && latest.host.canPlayOn) settings.askToStart(latest.host.rounds);
    else act(sent);
  }

  const showClaims = whenChanged((/** @type {Hosting["claims"]} */ [claim]) => {
    const answer = (/** @type {string} */ action) => () => act({ action, number: claim.number });
    put(
      byId("claims"),
      claim && [
        html("p", {}, claim.words),
        button({}, answer("admit"), "Let them in"),
        button({}, answer("turn_away"), "Refuse"),
      ],
    );
  });

  function say() {
    const notices = [refusal || latest.room.news, latest.host.warning];
    put(
      message,
      notices.map((notice) => notice && html("em", {}, `${notice} `)),
      latest.room.words,
    );
  }

  put(byId("main"), root);
  byId("settings").onclick = () => settings.open(latest);

  return {
    show(update) {
      const { room } = update;
      if (room.moment !== latest?.room.moment) refusal = "";
      latest = update;
      const isEmpty = !room.guests.some(({ isSeated }) => isSeated) && room.phase !== "playing";
      root.classList.toggle("over", room.phase === "over");
      root.classList.toggle("gathering", room.phase === "gathering" || (isEmpty && room.phase !== "over"));
      byId("settings").hidden = false;
      setHeading(setup.title, room.progress ?? "");
      say();
      offer(commands(update));
      showClaims(update.host.claims);
      invitation.show(update);
      settings.show(room);
      stage.show(update);
    },

    showFrame({ view, text }) {
      root.classList.remove("over", "gathering");
      offer([]);
      if (text) put(message, text);
      stage.showView?.(view);
    },

    refuse(words) {
      refusal = words;
      say();
      announce(words);
    },
  };
}

/** Nobody touches the big screen for a whole evening. A browser drops the lock when the tab is hidden. */
function keepAwake() {
  // It may refuse, as on a low battery; Safari, until there has been a click.
  const request = () => navigator.wakeLock?.request("screen").catch(() => null);
  document.addEventListener("visibilitychange", () => document.hidden || request());
  addEventListener("click", request, { once: true });
  request();
}

const key = stored("party host key", "");
if (location.hash) {
  key.set(location.hash.slice(1, 100));
  // The whole room can read the address bar.
  history.replaceState(null, "", location.pathname);
}
openParty({ hostKey: key.get() }, hostScreen);
askForSound(byId("sound"));
keepAwake();
