// The WebSocket, which makes itself again whenever it is lost.

/** @import { Message } from "../protocol.js" */
import { root } from "./dom.js";

/** A connection that leaves a request unanswered for this long is dead. */
const PATIENCE_MS = 8000;
/** A page cannot see pings, so it says hello this often. */
const PULSE_MS = 10000;
const LONGEST_PAUSE_MS = 4000;
const HELLO = { type: "hello", features: ["starts", "presence", "replay"] };

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, (reply: Message) => void>} */
  #awaited = new Map();
  /** @type {((message: Message) => void)[]} */
  #listeners = [];
  #lastId = 0;
  #pause = 250;
  #retry = 0;
  isUp = false;

  constructor() {
    this.#open();
    setInterval(() => this.isUp && this.ask(HELLO), PULSE_MS);
    const hurry = () => !this.#socket && !document.hidden && this.#open();
    addEventListener("online", hurry);
    addEventListener("pageshow", hurry);
    document.addEventListener("visibilitychange", hurry);
    // A page that is kept for the Back button would otherwise stay in the queue, or at its board.
    addEventListener("pagehide", () => this.#close());
  }

  /** @param {(message: Message) => void} listener It gets every message, replies too. */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /**
   * @param {object} request
   * @returns {Promise<Message>}
   */
  ask(request) {
    const [socket, id] = [this.#socket, ++this.#lastId];
    if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve({ type: "lost" });
    socket.send(JSON.stringify({ ...request, id }));
    setTimeout(() => this.#awaited.has(id) && this.restart(), PATIENCE_MS);
    return new Promise((resolve) => this.#awaited.set(id, resolve));
  }

  restart() {
    this.#close();
    this.#tell({ type: "lost" });
    // The players of a server that has restarted should not all come back at one moment.
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#open(), this.#pause * (0.5 + Math.random()));
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE_MS);
  }

  /** @param {Message} message */
  #tell(message) {
    for (const listener of this.#listeners) listener(message);
  }

  #open() {
    clearTimeout(this.#retry);
    const socket = (this.#socket = new WebSocket(new URL(`v1/socket?language=${document.documentElement.lang}`, root).href.replace(/^http/, "ws")));
    setTimeout(() => this.#socket === socket && !this.isUp && this.restart(), PATIENCE_MS);
    socket.onclose = () => this.restart();
    socket.onopen = async () => {
      const reply = await this.ask(HELLO);
      if (reply.type !== "welcome") return;
      this.isUp = true;
      this.#tell({ type: "connected", isSignedIn: reply.player !== null });
    };
    socket.onmessage = ({ data }) => {
      /** @type {Message} */
      const message = JSON.parse(data);
      if (message.type !== "refused" && message.type !== "welcome") this.#pause = 250;
      this.#tell(message);
      this.#awaited.get(message.id ?? 0)?.(message);
      this.#awaited.delete(message.id ?? 0);
    };
  }

  #close() {
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onopen: null, onmessage: null }).close();
    [this.#socket, this.isUp] = [null, false];
    for (const resolve of this.#awaited.values()) resolve({ type: "lost" });
    this.#awaited.clear();
  }
}
