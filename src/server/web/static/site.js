// What every page runs. It starts the scripts for the parts that the page has.

import { Connection } from "./connection.js";
import { all, one, root, say, showLocalTimes } from "./dom.js";
import * as editor from "./editor.js";

/** A form that has been sent ignores another press for this long. */
const RESEND_MS = 5000;

showLocalTimes(document);
editor.forgetSent();
all(".editor").forEach(editor.start);

for (const form of all("form[method=post]")) {
  form.addEventListener("submit", (event) => {
    if ("sent" in form.dataset) return event.preventDefault();
    form.dataset.sent = "";
    setTimeout(() => delete form.dataset.sent, RESEND_MS);
  });
  addEventListener("pageshow", () => delete form.dataset.sent);
}

for (const box of /** @type {HTMLInputElement[]} */ (all("[data-reveal]"))) {
  const fields = /** @type {HTMLInputElement[]} */ (all("[type=password]", box.form ?? document));
  box.onchange = () => fields.forEach((field) => (field.type = box.checked ? "text" : "password"));
}

for (const button of all("[data-copy]")) {
  button.onclick = () => {
    /** @type {HTMLInputElement} */ (one("input", button.parentElement ?? document)).select();
    // The newer clipboard is closed to a page with no TLS, which a club's own network seldom has.
    if (document.execCommand("copy")) say(button, "copied");
  };
}

if (document.querySelector(".viewer")) all(".viewer").forEach((await import("./viewer.js")).start);
if (document.querySelector("#articles")) (await import("./blog.js")).start(one("#articles"));

/** @returns {Promise<((connection: Connection) => void) | null>} */
async function livePart() {
  if (document.querySelector("#game")) return (await import("./game.js")).start;
  if (document.querySelector("#pairing")) return (await import("./lobby.js")).startPairing;
  if (document.querySelector("#challenge")) return (await import("./lobby.js")).startChallenge;
  return document.querySelector("#live") ? (await import("./lobby.js")).startFront : null;
}

const startLivePart = await livePart();
if (startLivePart || "player" in document.body.dataset) {
  const [connection, alerts] = [new Connection(), one("#alerts")];
  const [lost, started, challenged] = all("[data-word]", alerts);
  const isWaiting = document.querySelector("#pairing, #challenge, #live") !== null;
  challenged.setAttribute("href", root.href);
  startLivePart?.(connection);
  connection.listen((message) => {
    if (startLivePart && (message.type === "lost" || message.type === "connected")) lost.hidden = message.type === "connected";
    if (message.type === "challenges") challenged.hidden = message.received.length === 0 || startLivePart !== null;
    const games = message.type === "started" ? [message.game] : message.type === "my-games" ? message.games : null;
    if (games && !isWaiting) {
      const shown = document.querySelector("#game")?.getAttribute("data-id");
      const game = games.find(({ id, clock }) => id !== shown && (clock || message.type === "started"));
      if (game) started.setAttribute("href", new URL(`game/${game.id}`, root).href);
      // An untimed game is announced once, and that notice stays.
      if (game || "isTimed" in started.dataset) started.hidden = !game;
      if (game) started.toggleAttribute("data-is-timed", Boolean(game.clock));
    }
    for (const line of message.type === "presence" ? all(".people") : []) {
      const people = message.type === "presence" ? message.people : 1;
      one("bdi", line).textContent = people.toLocaleString();
      say(line, people > 1 ? "many" : "one");
    }
  });
}
