// A board as 64 of FEN's letters, a8 first. The server has checked every move, so nothing here knows the rules.

import { element, root } from "./common.js";

export const fromPlacement = (text) => [...text.replace(/\d/g, (run) => " ".repeat(run)).replaceAll("/", "")];
export const START = fromPlacement("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR");

const indexOf = (square) => 8 * (8 - square[1]) + square.charCodeAt(0) - 97;
export const endsOf = (move) => [indexOf(move), indexOf(move.slice(2))];

export function after(before, move) {
  const [board, [from, to]] = [[...before], endsOf(move)];
  const shift = (start, end) => ([board[end], board[start]] = [board[start], " "]);
  const role = board[from].toLowerCase();
  if (role == "k" && Math.abs(to - from) == 2) shift(to > from ? from + 3 : from - 4, (from + to) / 2);
  if (role == "p" && board[to] == " ") board[from - (from % 8) + (to % 8)] = from % 8 == to % 8 ? board[from] : " ";
  shift(from, to);
  if (move[4]) board[to] = to < 8 ? move[4].toUpperCase() : move[4];
  return board;
}

// `checked` is the letter of a king in check.
export function draw(holder, board, { flipped = false, moved = [], checked } = {}) {
  const cells = board.map((letter, index) => {
    const [file, rank] = [index % 8, 8 - (index >> 3)];
    const cell = element("div", {}, letter == " " ? "" : element("img", { src: `${root}static/piece-${letter}.svg`, alt: letter }));
    cell.classList.toggle("dark", (file + rank) % 2 == 1);
    cell.classList.toggle("moved", moved.includes(index));
    cell.classList.toggle("checked", letter == checked);
    cell.dataset.square = "abcdefgh"[file] + rank;
    if (file == (flipped ? 7 : 0)) cell.dataset.rank = rank;
    if (rank == (flipped ? 8 : 1)) cell.dataset.file = "abcdefgh"[file];
    return cell;
  });
  holder.replaceChildren(...(flipped ? cells.reverse() : cells));
}
