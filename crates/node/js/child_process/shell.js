'use strict';
// Runs what `shell-syntax.js` has read, as dash does.

const { unsupported, write } = require('#web/runtime.native');
const { invocation } = require('../child_process.native');
const native = require('../process.native');
const { echo } = require('./echo.js');
const { startJob } = require('./shell-jobs.js');
const { parse } = require('./shell-syntax.js');

/** @import { Descriptor, Job } from './shell-jobs.js' */
/** @import { Command, Word } from './shell-syntax.js' */

const fs = /** @type {any} */ (require('../fs/index.js'));

const ASSIGNMENT = /^([a-zA-Z_]\w*)=/;
/** @type {Record<string, string>} */
const FLAGS_OF = { '<': 'r', '>': 'w', '>|': 'w', '>>': 'a' };
const [MISUSED, NOT_EXECUTABLE, NOT_FOUND] = [2, 126, 127];
/** The shell has these built in. Taking one for a program would give a wrong "not found". */
const OTHER_BUILTINS =
  /^(?:\.|alias|bg|break|command|continue|eval|fg|getopts|hash|jobs|local|read|readonly|return|set|shift|source|times|trap|type|ulimit|umask|unalias|wait)$/;

/** @param {number} code @returns {Job} */
const ended = (code) => ({ wait: () => code });

class Shell {
  #exported = new Map(native.environment());
  /** @type {Map<string, string>} */
  #local = new Map();
  #parameters;
  #isDash;
  #status = 0;

  /** @param {string[]} parameters From `$0` on. @param {boolean} isDash */
  constructor(parameters, isDash) {
    this.#parameters = parameters;
    this.#isDash = isDash;
    this.#exported.set('PWD', native.cwd());
  }

  /** @param {string} script */
  run(script) {
    for (const { condition, pipeline } of parse(script)) {
      if (condition && (condition === '&&') !== (this.#status === 0)) continue;
      /** @type {Job[]} */
      const jobs = [];
      for (const [index, command] of pipeline.entries()) {
        const input = index === 0 ? 0 : (jobs[index - 1].output ?? fs.openSync('/dev/null'));
        jobs.push(this.#start(command, [input, index < pipeline.length - 1 ? 'pipe' : 1, 2], pipeline.length > 1));
        if (typeof input === 'object') input.close();
      }
      for (const job of jobs) this.#status = job.wait();
    }
    return this.#status;
  }

  /** @param {string} name */
  #valueOf(name) {
    const [, ...given] = this.#parameters;
    const special = {
      '?': this.#status,
      $: native.pid(),
      '#': given.length,
      '@': given.join(' '),
      '*': given.join(' '),
    };
    const value = /^\d/.test(name)
      ? this.#parameters[Number(name)]
      : /^\W/.test(name)
        ? Reflect.get(special, name)
        : undefined;
    return String(value ?? this.#exported.get(name) ?? this.#local.get(name) ?? '');
  }

  /** @param {Word} word */
  #textOf(word) {
    return word.map(({ text, isVariable }) => (isVariable ? this.#valueOf(text) : text)).join('');
  }

  /** Variables outside quotes are split at blanks, and patterns outside quotes are matched against files. @param {Word} word */
  #fieldsOf(word) {
    const written = word.filter(({ text }) => text);
    if (written.length === 1 && written[0].isVariable && written[0].isQuoted && written[0].text === '@') {
      return this.#parameters.slice(1);
    }
    const fields = [{ text: '', pattern: '', counts: false }];
    for (const [index, { text, isQuoted, isVariable }] of word.entries()) {
      const literal = index === 0 && !isQuoted ? text.replace(/^~(?=\/|$)/, () => this.#valueOf('HOME') || '~') : text;
      const value = isVariable ? this.#valueOf(text) : literal;
      for (const [count, piece] of (isVariable && !isQuoted ? value.split(/[ \t\n]+/) : [value]).entries()) {
        if (count > 0) fields.push({ text: '', pattern: '', counts: false });
        const field = fields[fields.length - 1];
        field.text += piece;
        field.pattern += piece.replace(isQuoted ? /[*?[\]{}()]/g : /[{}()]/g, '[$&]');
        field.counts ||= isQuoted || piece !== '';
      }
    }
    return fields.flatMap(({ text, pattern, counts }) => {
      const matches = /[*?]|\[.+\]/.test(pattern.replace(/\[[*?[\]{}()]\]/g, ''))
        ? fs.globSync(pattern.replace(/\*+/g, '*'))
        : [];
      const start = text.startsWith('./') ? './' : '';
      return matches.length > 0
        ? matches.sort().map((/** @type {string} */ path) => start + path)
        : counts
          ? [text]
          : [];
    });
  }

  /** @param {string} problem @param {Descriptor} [fd] */
  #complain(problem, fd = 2) {
    fs.writeSync(
      typeof fd === 'number' ? fd : 2,
      `${this.#parameters[0]}: ${this.#isDash ? '' : 'line '}1: ${problem}\n`,
    );
  }

  /** False if a file could not be opened. @param {Command} command @param {Descriptor[]} descriptors */
  #redirect({ redirections }, descriptors) {
    for (const { fd, operator, target } of redirections) {
      const path = this.#textOf(target);
      try {
        descriptors[fd] = operator.endsWith('&') ? descriptors[Number(path)] : fs.openSync(path, FLAGS_OF[operator]);
      } catch {
        this.#complain(
          operator === '<' ? `cannot open ${path}: No such file` : `cannot create ${path}: Directory nonexistent`,
        );
        return false;
      }
      if (descriptors[fd] === undefined) unsupported(`The redirection \`${operator}${path}\``, 'use a Node script');
    }
    return true;
  }

  /** @param {Command} command @param {Descriptor[]} descriptors @param {boolean} isInPipeline @returns {Job} */
  #start(command, descriptors, isInPipeline) {
    if (isInPipeline) {
      // As a subshell, so that it can share the pipe between two descriptors, and changes no variable here.
      const words = [this.#isDash ? 'sh' : 'bash', '-c', command.source, ...this.#parameters];
      return this.#startProgram(words, new Map([...this.#local, ...this.#exported]), descriptors);
    }
    const count = [...command.words, []].findIndex(
      ([first]) => !first || first.isQuoted || !ASSIGNMENT.test(first.text),
    );
    const assignments = command.words.slice(0, count).map((word) => splitAssignment(this.#textOf(word)));
    const words = command.words.slice(count).flatMap((word) => this.#fieldsOf(word));
    if (!this.#redirect(command, descriptors)) return ended(MISUSED);
    if (words.length === 0) {
      for (const [name, value] of assignments)
        (this.#exported.has(name) ? this.#exported : this.#local).set(name, value);
      return ended(0);
    }
    const isLast = words[0] === 'exec' && words.length > 1;
    const code = isLast ? undefined : this.#runBuiltin(words, descriptors);
    if (code !== undefined) return ended(code);
    const job = this.#startProgram(
      words.slice(Number(isLast)),
      new Map([...this.#exported, ...assignments]),
      descriptors,
    );
    return isLast ? native.exit(job.wait()) : job;
  }

  /** @param {string[]} words @param {Map<string, string>} variables @param {Descriptor[]} descriptors @returns {Job} */
  #startProgram(words, variables, descriptors) {
    const job = startJob(words, variables, descriptors);
    if (typeof job !== 'string') return job;
    const absent = this.#isDash ? 'not found' : 'command not found';
    this.#complain(`${words[0]}: ${job === 'EACCES' ? 'Permission denied' : absent}`, descriptors[2]);
    return ended(job === 'EACCES' ? NOT_EXECUTABLE : NOT_FOUND);
  }

  /** Undefined if it is none. @param {string[]} words @param {Descriptor[]} descriptors @returns {number | undefined} */
  #runBuiltin([name, ...args], descriptors) {
    switch (name) {
      case ':':
      case 'true':
        return 0;
      case 'false':
        return 1;
      case 'exit':
        return native.exit(Number(args[0] ?? this.#status) & 0xff);
      case 'echo':
        fs.writeSync(descriptors[1], echo(args, this.#isDash));
        return 0;
      case 'cd':
        if (native.chdir(args[0] ?? this.#valueOf('HOME')))
          return (this.#complain(`cd: can't cd to ${args[0]}`, descriptors[2]), MISUSED);
        this.#exported.set('PWD', native.cwd());
        return 0;
      case 'export':
        for (const word of args)
          this.#exported.set(
            ...(word.includes('=') ? splitAssignment(word) : splitAssignment(`${word}=${this.#valueOf(word)}`)),
          );
        return 0;
      case 'unset':
        for (const word of args) for (const variables of [this.#exported, this.#local]) variables.delete(word);
        return 0;
      default:
        return OTHER_BUILTINS.test(name) ? unsupported(`The shell's \`${name}\``, 'use a Node script') : undefined;
    }
  }
}

/** @param {string} text @returns {[string, string]} */
const splitAssignment = (text) => [text.slice(0, text.indexOf('=')), text.slice(text.indexOf('=') + 1)];

/** @param {string[]} args `-c` and a command line, or a script's path, or nothing. @param {boolean} isDash */
function runShell(args, isDash) {
  const name = String(invocation()?.[0]);
  if (args[0] === '-c') return new Shell(args.length > 2 ? args.slice(2) : [name], isDash).run(args[1] ?? '');
  if (args[0]?.startsWith('-')) unsupported(`The shell's flag ${args[0]}`, 'use a Node script');
  if (args.length > 0 && !fs.existsSync(args[0]))
    return (write(2, `${name}: 0: cannot open ${args[0]}: No such file\n`), MISUSED);
  return new Shell(args.length > 0 ? args : [name], isDash).run(fs.readFileSync(args[0] ?? 0, 'utf8'));
}

module.exports = { runShell };
