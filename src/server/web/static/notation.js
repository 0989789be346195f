// The letters for the pieces in the page's language. The server speaks the English ones.

const ENGLISH = "KQRBN";

export class Letters {
  #own;

  /** @param {string} listed For the king, queen, rook, bishop and knight, with spaces between. */
  constructor(listed) {
    this.#own = listed.split(" ");
  }

  /** @param {string} move */
  write(move) {
    return move.replace(/[KQRBN]/g, (letter) => this.#own[ENGLISH.indexOf(letter)] ?? letter);
  }

  /** @param {string} move A letter that the language lacks is left to be read as English. */
  read(move) {
    const longestFirst = [...this.#own].sort((one, other) => other.length - one.length);
    return move.replace(new RegExp(longestFirst.join("|"), "g"), (letter) => ENGLISH.charAt(this.#own.indexOf(letter)));
  }
}
