'use strict';
// The plain part of the shell's language: lists and pipelines of simple commands, with quotes and variables.

const { unsupported } = require('#web/runtime.native');

/**
 * @typedef {{ text: string, isQuoted: boolean, isVariable?: boolean }[]} Word Its parts.
 * @typedef {{ fd: number, operator: string, target: Word }} Redirection
 * @typedef {{ source: string, words: Word[], redirections: Redirection[] }} Command
 * @typedef {{ condition: string, pipeline: Command[] }} Step The condition is `&&`, `||` or empty.
 */

const BLANK = /(?:[ \t]|\\\n|#.*)*/y;
const SEPARATOR = /&&|\|\||[|;\n]/y;
const REDIRECTION = /(\d?)(>>|>&|<&|>\|?|<)(?![<>])/y;
const VARIABLE = /\$(?:([a-zA-Z_]\w*|[\d?$#@*])|\{([a-zA-Z_]\w*|\d+|[?$#@*])\})/y;
const KEYWORD = /^(?:if|then|else|elif|fi|for|while|until|do|done|case|esac|function|[{}!]|\[\[)$/;

class Parser {
  #line;
  #at = 0;

  /** @param {string} line */
  constructor(line) {
    this.#line = line;
  }

  /** @param {RegExp} pattern A sticky one. */
  #take(pattern) {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#line);
    if (match) this.#at = pattern.lastIndex;
    return match;
  }

  /** @param {number} [from] @returns {never} */
  #refuse(from = this.#at) {
    const rest = this.#line.slice(from).split('\n')[0].slice(0, 40) || this.#line.slice(-40);
    return unsupported(
      `The shell's syntax at \`${rest}\``,
      'only plain command lines are simulated. Use a Node script',
    );
  }

  /** @returns {Step[]} */
  steps() {
    /** @type {Step[]} */
    const steps = [];
    for (let separator = ''; ;) {
      const command = this.#command();
      const isEmpty = command.words.length + command.redirections.length === 0;
      const next = this.#take(SEPARATOR)?.[0];
      if (isEmpty && next === '\n') continue;
      if (isEmpty && (next || separator)) this.#refuse(this.#at - 1);
      if (separator === '|') steps[steps.length - 1].pipeline.push(command);
      else if (!isEmpty) steps.push({ condition: separator, pipeline: [command] });
      if (!next) return this.#at === this.#line.length ? steps : this.#refuse();
      separator = next === ';' || next === '\n' ? '' : next;
    }
  }

  /** @returns {Command} */
  #command() {
    const start = this.#at;
    /** @type {Omit<Command, 'source'>} */
    const { words, redirections } = { words: [], redirections: [] };
    for (;;) {
      this.#take(BLANK);
      const [, fd, operator] = this.#take(REDIRECTION) ?? [];
      if (operator) this.#take(BLANK);
      const word = this.#word();
      if (operator && word.length === 0) this.#refuse();
      if (word.length === 0) return { source: this.#line.slice(start, this.#at), words, redirections };
      if (words.length === 0 && word.length === 1 && !word[0].isQuoted && KEYWORD.test(word[0].text))
        this.#refuse(start);
      if (operator) redirections.push({ fd: Number(fd || operator[0] === '>'), operator, target: word });
      else words.push(word);
    }
  }

  /** @returns {Word} Empty if no word starts here. */
  #word() {
    /** @type {Word} */
    const parts = [];
    for (let isQuoted = false; ;) {
      let match;
      if (this.#take(/\\\n/y)) continue;
      if (this.#take(/"/y)) {
        isQuoted = !isQuoted;
        parts.push({ text: '', isQuoted: true });
      } else if ((match = this.#take(VARIABLE))) parts.push({ text: match[1] ?? match[2], isQuoted, isVariable: true });
      else if (this.#take(/(?=`|\$[({!-])/y)) this.#refuse();
      else if ((match = this.#take(isQuoted ? /\\([$`"\\])/y : /'([^']*)'|\\([^])/y))) {
        parts.push({ text: match[1] ?? match[2], isQuoted: true });
      } else if ((match = this.#take(isQuoted ? /[$\\]|[^"$`\\]+/y : /[$\\]|[^"$`\\' \t\n&|;<>()]+/y))) {
        parts.push({ text: match[0], isQuoted });
      } else return isQuoted || this.#line[this.#at] === "'" ? this.#refuse() : parts;
    }
  }
}

/** @param {string} line */
const parse = (line) => new Parser(line).steps();

module.exports = { parse };
