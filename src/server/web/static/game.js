// A game's page, for its players and for anyone who watches.

/** @import { Connection } from "./connection.js" */
/** @import { Game, Side } from "../protocol.js" */
import { Board, piecesAfter } from "./board.js";
import { all, one, say } from "./dom.js";
import { Gestures } from "./gestures.js";
import { LiveGame, other } from "./live-game.js";
import { Letters } from "./notation.js";
import { showSeat } from "./seats.js";
import { bindSteps, showPly } from "./stepper.js";

/** A control that has just appeared ignores a press, which was meant for what was there before. */
const SETTLE_MS = 400;

class GamePage {
  #page = one("#game");
  #list = one("#moves");
  #letters = new Letters(one("#game").dataset.letters ?? "");
  #chooser = one("#promotion");
  #title = document.title;
  /** @type {Board | null} */
  #board = null;
  /** @type {Gestures | null} */
  #gestures = null;
  /** @type {number | null} The half-moves on show. With null, the board follows the game. */
  #viewed = null;
  /** @type {string | null} The move that waits for its piece to be chosen. */
  #promotion = null;
  #isChooserPressed = false;
  #isResigning = false;
  #settledAt = 0;

  /** @param {Connection} connection */
  constructor(connection) {
    const { id = "", side, bottom } = this.#page.dataset;
    this.bottom = /** @type {Side} */ (bottom);
    this.live = new LiveGame(connection, id, /** @type {Side} */ (side) || null, () => this.show());
    for (const button of all("button[data-action]")) {
      button.addEventListener("click", () => performance.now() > this.#settledAt && this.#act(button.dataset.action ?? ""));
    }
    // A browser may follow the drag that opened the chooser with a click on it.
    this.#chooser.onpointerdown = () => (this.#isChooserPressed = true);
    this.#chooser.addEventListener("click", (event) => event.detail > 0 && !this.#isChooserPressed && event.stopImmediatePropagation(), true);
    for (const button of all("button", this.#chooser)) button.onclick = () => this.#promote(button.dataset.role);
    this.#chooser.addEventListener("click", ({ target }) => target === this.#chooser && this.#promote(undefined));
    this.#list.onclick = ({ target }) => {
      const index = all("button", this.#list).findIndex((move) => move.contains(/** @type {Node} */ (target)));
      if (index >= 0) this.#view(index + 1);
    };
    one("#typed").onsubmit = (event) => this.#playTyped(event);
    bindSteps(this.#page, document.body, {
      step: (by) => this.#view((this.#viewed ?? this.live.steps.length - 1) + by),
      flip: () => {
        this.bottom = other(this.bottom);
        this.#board?.flip();
        this.show();
      },
    });
    setInterval(() => this.#showPanel(), 100);
  }

  /** @param {number} ply */
  #view(ply) {
    this.#viewed = ply < this.live.steps.length - 1 ? Math.max(0, ply) : null;
    this.show();
  }

  /** @param {string} square */
  canPick(square) {
    const letter = this.live.isPlaying && this.#viewed === null && piecesAfter(this.live.steps).get(square);
    return Boolean(letter) && (letter === String(letter).toUpperCase()) === (this.live.side === "white");
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {boolean} isDrag
   */
  tryMove(from, to, isDrag) {
    const { legal } = this.live;
    if (!legal) {
      // A tap on another piece of one's own picks that one. A drag to it is a recapture in advance.
      const isPremove = !this.canPick(to) || isDrag;
      if (isPremove) this.live.premove = [from, to];
      return isPremove;
    } else if (legal[from + to]) {
      this.live.play(legal[from + to]);
    } else if (legal[`${from}${to}q`]) {
      [this.#promotion, this.#settledAt] = [from + to, isDrag ? 0 : performance.now() + SETTLE_MS];
      this.#isChooserPressed = false;
    } else {
      return false;
    }
    return true;
  }

  cancel() {
    [this.live.premove, this.#viewed] = [null, this.live.isPlaying ? null : this.#viewed];
  }

  /** @param {string | undefined} role */
  #promote(role) {
    if (performance.now() < this.#settledAt) return;
    const legal = this.live.legal?.[`${this.#promotion}${role}`];
    this.#promotion = null;
    if (legal) this.live.play(legal);
    this.show();
  }

  /** @param {SubmitEvent} event */
  async #playTyped(event) {
    event.preventDefault();
    /** @type {HTMLInputElement} */
    const field = one("#typed input");
    if (await this.live.ask({ type: "move", ply: this.live.known?.game.ply, move: this.#letters.read(field.value.trim()) })) field.value = "";
  }

  /** @param {string} action */
  #act(action) {
    const { live } = this;
    this.#isResigning = action === "resign";
    if (action === "confirm") live.resign();
    else if (action === "abort" || action === "claim") live.ask({ type: action });
    else if (action === "draw" || action === "takeback" || action === "rematch") live.ask({ type: "offer", offer: action });
    else if (live.side && (action === "accept" || action === "decline")) {
      live.ask({ type: "answer", offer: live.offerOf(other(live.side)), accept: action === "accept" });
    }
    this.show();
  }

  show() {
    const { known, steps, legal, premove } = this.live;
    if (!known) return;
    if (!this.#board) {
      this.#board = new Board(one("#stage svg"), known.replay, this.bottom === "black");
      this.#gestures = new Gestures(this.#board, this);
    }
    const hasMoved = this.#showMoves();
    // A player's board follows the game, or their clock would run while they look at an old position.
    if ((hasMoved && this.live.isPlaying) || (this.#viewed ?? 0) >= steps.length - 1) this.#viewed = null;
    if (!legal || hasMoved) this.#promotion = null;
    this.#gestures?.check();
    const [ply, from] = [this.#viewed ?? steps.length - 1, this.#gestures?.selected];
    const destinations = Object.keys(legal ?? {}).flatMap((move) => (from && move.startsWith(from) ? [move.slice(2, 4)] : []));
    const marks = { selected: from ? [from] : [], premove: premove ?? [] };
    this.#board.show(steps.slice(0, ply + 1), marks, [...new Set(destinations)]);
    this.#board.svg.classList.toggle("playable", this.live.isPlaying);
    this.#chooser.hidden = !this.#promotion;
    showPly(this.#page, this.#list, ply);
    this.#showPanel();
  }

  /** Buttons that have not changed are left alone, and so keep the focus. Gives whether any has. */
  #showMoves() {
    const [steps, buttons] = [this.live.steps.slice(1), all("button", this.#list)];
    const changed = steps.findIndex((step, index) => buttons[index]?.lastChild?.textContent?.trim() !== this.#letters.write(step.text));
    const same = changed < 0 ? steps.length : changed;
    for (const button of buttons.slice(same)) button.remove();
    steps.slice(same).forEach(({ number, text }, index) => {
      const button = Object.assign(document.createElement("button"), { tabIndex: -1 });
      if (same + index === 0 || number.endsWith(".")) button.append(Object.assign(document.createElement("span"), { textContent: number }));
      button.append(` ${this.#letters.write(text)}`);
      this.#list.append(button, " ");
    });
    return same < steps.length || same < buttons.length;
  }

  #showPanel() {
    const { live } = this;
    if (!live.known) return;
    const { game } = live.known;
    for (const side of /** @type {Side[]} */ (["white", "black"])) showSeat(live, side, this.bottom, this.#viewed);
    const [word, actions] = this.#situation();
    say(one("#standing"), standing(live));
    say(one("#reason"), reason(game));
    say(one("#news"), word);
    const refusal = one("#news [data-word=refused]");
    if (refusal.textContent !== live.news.text) refusal.textContent = live.news.text;
    document.title = live.legal ? `${one("[data-word=own-move]").textContent} · ${this.#title}` : this.#title;
    this.#page.dataset.standing = standing(live);

    const [controls, hadFocus] = [all("[data-action]"), one("#tools").contains(document.activeElement)];
    for (const control of controls) {
      const isWanted = actions.includes(control.dataset.action ?? "");
      if (isWanted && control.hidden) this.#settledAt = performance.now() + SETTLE_MS;
      control.hidden = !isWanted;
    }
    if (hadFocus && controls.some((it) => it === document.activeElement && it.hidden)) controls.findLast((it) => !it.hidden)?.focus();
    if (game.rematch) one("[data-action=follow]").setAttribute("href", game.rematch);
    [one("#typed").hidden, one("#pgn").hidden] = [!live.isPlaying, !game.ending];
  }

  /** @returns {[string | null, string[]]} The word of the sentence to show, and the actions to offer. */
  #situation() {
    const { live } = this;
    const { side, known } = live;
    if (!known) return [null, []];
    const { game, replay } = known;
    const news = live.news.word || null;
    if (game.rematch) return [news, ["follow"]];
    const clocksNews = game.ending || !game.clocks ? null
      : !live.connection.isUp ? "guessed-clocks"
      : live.leftOf(game.clocks.runs_in_ms ?? 0) > 0 ? "held" : null;
    if (!side) return [clocksNews ?? news, []];

    const [offered, asked, away] = [live.offerOf(other(side)), live.offerOf(side), game.away_ms?.[other(side)]];
    if (offered) return [`${offered}-offered`, ["decline", "accept"]];
    if (game.ending) {
      const hasLapsed = !asked && game.lapses_in_ms !== undefined;
      return [asked ? "rematch-asked" : hasLapsed ? "lapsed" : news, asked ? ["new"] : ["rematch", "new"]];
    }
    if (!live.isPlaying) return [live.overdue, []];
    if (this.#isResigning) return ["resigning", ["confirm", "cancel"]];
    const hasMoved = game.ply > 1 || (game.ply === 1 && replay.mover !== side);
    const offers = [...(hasMoved ? ["takeback"] : []), ...(game.ply > 1 ? ["draw"] : [])];
    const actions = [...offers, game.ply > 1 ? "resign" : "abort"];
    if (typeof away === "number" && live.leftOf(away) <= 0) return ["claimable", ["claim"]];
    const standby = asked ? `${asked}-asked` : game.clocks && game.ply < 2 ? "first-move" : null;
    return [live.overdue ?? clocksNews ?? (typeof away === "number" ? "away" : (news ?? standby)), actions];
  }
}

/** @param {Game} game */
function reason({ ending, abandoned }) {
  const word = abandoned ? "abandoned" : ending?.reason;
  return ending?.winner && word !== "checkmate" ? `${word}-${other(ending.winner)}` : word;
}

/** @param {LiveGame} live */
function standing({ known, side, legal }) {
  const { ending } = known?.game ?? {};
  if (!ending) return side ? (legal ? "own-move" : "other-move") : `${known?.replay.mover}-to-move`;
  if (!ending.winner) return ending.reason === "aborted" ? "aborted" : "draw";
  return side ? (ending.winner === side ? "won" : "lost") : `${ending.winner}-won`;
}

/** @param {Connection} connection */
export function start(connection) {
  const { live } = new GamePage(connection);
  let wasOpen = false;
  // The players of a rematch that begins while they are here go on to it.
  connection.listen(() => {
    const game = live.known?.game;
    if (wasOpen && game?.rematch && live.side) location.assign(game.rematch);
    wasOpen = game !== undefined && !game.rematch;
  });
}
