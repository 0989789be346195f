// The page behind a game's link: the board live, and a replay afterwards.

import { START, after, draw, endsOf } from "./board.js";
import { element, follow, lastOfPath, nameOf, part, ratingOf, termsOf } from "./common.js";

const REASONS = {
  checkmate: "by checkmate",
  resignation: "by resignation",
  timeout: "on time",
  stalemate: "by stalemate",
  "insufficient-material": "by too little material",
  repetition: "by repetition",
  "fifty-moves": "by the 50-move rule",
  agreement: "by agreement",
  "timeout-without-material": "on time, with too little to mate",
  "move-limit": "at the limit of moves",
};
const SIDES = { white: "White", black: "Black" };

let game, moves, heardAt, flipped = false;
// The half-moves on show. With null, the board follows the game.
let viewed = null;

const words = (text) => text.split(" ").filter(Boolean);
const moverAt = (ply) => (ply % 2 ? "black" : "white");
const rowOf = (side) => part((side == "white") != flipped ? "bottom" : "top");

function status() {
  const { ending, clocks, ply } = game;
  if (!ending) return clocks?.runs_in_ms > 0 ? `Waiting for ${SIDES[moverAt(ply)]} to reconnect` : `${SIDES[moverAt(ply)]} to move`;
  if (ending.reason == "aborted") return "Game aborted";
  return `${ending.winner ? `${SIDES[ending.winner]} won` : "Drawn"} ${REASONS[ending.reason] ?? ""}`;
}

function clockText(ms) {
  const [seconds, two] = [Math.floor(ms / 1000), (number) => String(number).padStart(2, "0")];
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}${ms < 10000 ? `.${Math.floor(ms / 100) % 10}` : ""}`;
}

function showClocks() {
  for (const side in SIDES) {
    const time = rowOf(side).querySelector("time");
    time.hidden = !game.clocks;
    if (!game.clocks) continue;
    const runs = game.clocks.runs_in_ms != null && side == moverAt(game.ply);
    const spent = runs ? Math.max(0, performance.now() - heardAt - game.clocks.runs_in_ms) : 0;
    const then = () => game.times_ms.findLast((_, ply) => ply < viewed && moverAt(ply) == side) ?? 1000 * game.clock.base_seconds;
    time.textContent = clockText(viewed != null && game.times_ms ? then() : Math.max(0, game.clocks.left_ms[side] - spent));
    time.className = runs ? "running" : "";
  }
}

function showMoves(ply, sans) {
  const cells = sans.flatMap((san, index) => [
    ...(index % 2 ? [] : [element("span", {}, `${index / 2 + 1}.`)]),
    element("button", { onclick: () => view(index + 1), ariaCurrent: index + 1 == ply ? "true" : null }, san),
  ]);
  const list = part("moves");
  list.replaceChildren(...cells);
  list.scrollTop = (list.querySelector("[aria-current]")?.offsetTop ?? 0) - list.clientHeight / 2;
}

function show() {
  const [ply, sans] = [viewed ?? game.ply, words(game.san)];
  const checked = /[+#]$/.test(sans[ply - 1]) ? "Kk"[ply % 2] : undefined;
  draw(part("board"), moves.slice(0, ply).reduce(after, START), { flipped, moved: ply ? endsOf(moves[ply - 1]) : [], checked });
  part("board").ariaLabel = ply ? `The board after ${sans[ply - 1]}` : "The board at the start";
  for (const side in SIDES) {
    rowOf(side).className = `player ${side}`;
    rowOf(side).querySelector("i").title = SIDES[side];
    rowOf(side).querySelector("bdi").textContent = nameOf(game.players[side]);
    rowOf(side).querySelector("small").textContent = ratingOf(game.players[side]);
  }
  document.title = `${nameOf(game.players.white)} – ${nameOf(game.players.black)} · Touchmove`;
  part("status").textContent = status();
  part("terms").textContent = `${termsOf(game)} · ${game.ending ? new Date(game.started).toLocaleDateString("en", { dateStyle: "medium" }) : "Live"}`;
  part("first").disabled = part("previous").disabled = ply == 0;
  part("next").disabled = part("last").disabled = ply == game.ply;
  Object.assign(part("pgn"), { hidden: !game.ending, href: `${game.id}/pgn` });
  Object.assign(part("rematch"), { hidden: !game.rematch, href: game.rematch });
  part("game").hidden = false;
  showMoves(ply, sans);
  showClocks();
}

function view(ply) {
  viewed = ply < game.ply ? Math.max(0, ply) : null;
  show();
}

const step = (by) => () => view((viewed ?? game.ply) + by);
const buttons = { first: step(-Infinity), previous: step(-1), next: step(1), last: step(Infinity) };
const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
for (const id in buttons) part(id).onclick = buttons[id];
part("flip").onclick = () => ((flipped = !flipped), show());
addEventListener("keydown", (event) => {
  if (!game || !keys[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  buttons[keys[event.key]]();
});
setInterval(() => game?.clocks?.runs_in_ms != null && showClocks(), 100);

follow({ type: "open", game: lastOfPath }, (message) => {
  part("missing").hidden = message.type != "refused";
  part("cause").textContent = message.code == "bad-message" ? "There is no such game." : message.message;
  if (message.type != "game" || message.game.version < game?.version) return;
  [game, moves, heardAt] = [message.game, words(message.game.moves), performance.now()];
  view(viewed ?? Infinity);
});
