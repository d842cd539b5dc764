'use strict';
// `util.parseArgs`: first into tokens, and then into values.

const { codedError } = require('../internal/errors.js');
const { validateArray, validateObject, validateOneOf } = require('../internal/validate.js');

/**
 * @typedef {Record<string, { type: string, short?: string, multiple?: boolean, default?: unknown }>} Options
 * @typedef {{ kind: string, index: number, name?: string, rawName?: string, value?: string, inlineValue?: boolean }} Token
 * @typedef {object} Config
 * @property {string[]} [args]
 * @property {Options} [options]
 * @property {boolean} [strict]
 * @property {boolean} [allowPositionals]
 * @property {boolean} [allowNegative]
 * @property {boolean} [tokens]
 */

/** @param {string} code @param {string} message */
const parseError = (code, message) => codedError(TypeError, `ERR_PARSE_ARGS_${code}`, message);

/** @param {string[]} args @param {Options} options */
function tokenize(args, options) {
  /** @type {Token[]} */
  const tokens = [];
  let index = 0;
  /** @param {string} name @param {string} rawName @param {string | undefined} inline */
  function addOption(name, rawName, inline) {
    const at = index;
    const value = inline ?? (options[name]?.type === 'string' ? args[++index] : undefined);
    tokens.push({
      kind: 'option',
      name,
      rawName,
      index: at,
      value,
      inlineValue: value === undefined ? undefined : value === inline,
    });
  }
  for (let isPastOptions = false; index < args.length; index++) {
    const word = args[index];
    const [, long, inline] = /^--(.[^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (isPastOptions || !/^-./s.test(word)) tokens.push({ kind: 'positional', index, value: word });
    else if (word === '--') isPastOptions = tokens.push({ kind: 'option-terminator', index }) > 0;
    else if (long) addOption(long, `--${long}`, inline);
    else {
      for (let at = 1; at < word.length; at++) {
        const name = Object.keys(options).find((each) => options[each].short === word[at]) ?? word[at];
        const takesRest = options[name]?.type === 'string';
        addOption(name, `-${word[at]}`, (takesRest && word.slice(at + 1)) || undefined);
        if (takesRest) break;
      }
    }
  }
  return tokens;
}

/** @param {Token} token @param {Options[string] | undefined} option @param {boolean} allowPositionals */
function checkOption({ name, rawName, value, inlineValue }, option, allowPositionals) {
  if (!option) {
    const hint = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(rawName)}`;
    throw parseError('UNKNOWN_OPTION', `Unknown option '${rawName}'${allowPositionals ? hint : ''}`);
  }
  const spelled = `${option.short ? `-${option.short}, ` : ''}--${name}`;
  const problem =
    (option.type === 'boolean' && value !== undefined && `Option '${spelled}' does not take an argument`) ||
    (option.type === 'string' && value === undefined && `Option '${spelled} <value>' argument missing`) ||
    (!inlineValue &&
      /^-./.test(value ?? '') &&
      `Option '${rawName}' argument is ambiguous. For one that starts with a dash, use '--${name}=-XYZ'.`);
  if (problem) throw parseError('INVALID_OPTION_VALUE', problem);
}

function programArguments() {
  const isFile = require('../process.native').entry()[1] === undefined;
  return require('../process.js').argv.slice(isFile ? 2 : 1);
}

/** @param {Config} [config] */
function parseArgs(config = {}) {
  const { args = programArguments(), strict = true, allowPositionals = !strict, allowNegative = false } = config;
  validateArray(args, 'args');
  validateObject(config.options ?? {}, 'options');
  /** @type {Options} */
  const options = Object.assign(Object.create(null), config.options);
  for (const [name, { type }] of Object.entries(options))
    validateOneOf(type, `options.${name}.type`, ['string', 'boolean']);
  const [tokens, values, positionals] = [tokenize(args, options), Object.create(null), /** @type {unknown[]} */ ([])];
  for (const token of tokens) {
    if (token.kind === 'positional' && !allowPositionals) {
      const message = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
      throw parseError('UNEXPECTED_POSITIONAL', message);
    }
    if (token.kind === 'positional') positionals.push(token.value);
    if (token.name === undefined) continue;
    const isNegated = allowNegative && token.value === undefined && token.name.startsWith('no-');
    const name = (token.name = isNegated ? token.name.slice('no-'.length) : token.name);
    if (strict) checkOption(token, options[name], allowPositionals);
    const value = token.value ?? !isNegated;
    values[name] = options[name]?.multiple ? [...(values[name] ?? []), value] : value;
  }
  for (const [name, option] of Object.entries(options))
    if (option.default !== undefined) values[name] ??= option.default;
  return { values, positionals, ...(config.tokens && { tokens }) };
}

module.exports = { parseArgs };
