// The front page.

import { draw, fromPlacement } from "./board.js";
import { address, element, follow, nameOf, part, ratingOf, termsOf } from "./common.js";

function row(game) {
  const board = element("div", { className: "board", ariaHidden: "true" });
  draw(board, fromPlacement(game.placement));
  const names = [game.players.white, game.players.black].map((seat) => element("bdi", {}, `${nameOf(seat)} ${ratingOf(seat)}`));
  return element("a", { href: `game/${game.id}` }, board, element("div", {}, ...names, element("p", {}, termsOf(game))));
}

part("address").textContent = address;
follow({ type: "live-games" }, ({ games }) => {
  if (!games) return;
  part("none").hidden = games.length > 0;
  part("games").replaceChildren(...games.map(row));
}, 5);
