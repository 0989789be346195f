// What every page needs: the socket, and games in words.

export const root = new URL("..", import.meta.url);
export const address = root.href.replace(/\/$/, "");
export const part = (id) => document.getElementById(id);
export const lastOfPath = location.pathname.split("/").pop();

// Text is only ever set as text, so a name can hold anything.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Sends `request` on connecting, and again every `seconds` if that is given. It reconnects by itself.
export function follow(request, hear, seconds) {
  const socket = new WebSocket(new URL("v1/socket", root).href.replace(/^http/, "ws"));
  const show = (text, className) => Object.assign(part("connection"), { textContent: text, className });
  const ask = () => socket.send(JSON.stringify(request));
  let timer;
  socket.onopen = () => {
    show("Connected", "");
    ask();
    timer = seconds && setInterval(ask, 1000 * seconds);
  };
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = () => {
    show("Reconnecting…", "lost");
    clearInterval(timer);
    setTimeout(() => follow(request, hear, seconds), 1000 + 2000 * Math.random());
  };
}

export const nameOf = (seat) => seat.name ?? "Deleted account";

export function ratingOf({ rating, change }) {
  const points = rating ? `${rating.points}${rating.provisional ? "?" : ""}` : "";
  return change == null ? points : `${points} ${change < 0 ? "−" : "+"}${Math.abs(change)}`;
}

export function termsOf({ clock, rated }) {
  const base = (seconds) => (seconds % 60 ? `${seconds}s` : seconds / 60);
  return `${clock ? `${base(clock.base_seconds)}+${clock.increment_seconds}` : "Untimed"} · ${rated ? "Rated" : "Casual"}`;
}
