// The page behind a challenge's link.

import { address, element, follow, lastOfPath, part, termsOf } from "./common.js";

part("address").textContent = address;
follow({ type: "look-up", code: lastOfPath }, (challenge) => {
  if (challenge.game) return location.replace(`../game/${challenge.game}`);
  const isOpen = challenge.type == "challenge";
  if (!isOpen && !["not-found", "bad-message"].includes(challenge.code)) return;
  part("how").hidden = !isOpen;
  if (isOpen) {
    const side = { white: " · You play Black", black: " · You play White" }[challenge.side] ?? "";
    part("title").replaceChildren(element("bdi", {}, challenge.from), " challenges you to a game");
    part("terms").textContent = termsOf(challenge) + side;
    part("code").textContent = challenge.code;
  } else {
    part("title").textContent = "There is no such challenge";
    part("terms").textContent = "It may have been withdrawn, or have expired.";
  }
}, 10);
