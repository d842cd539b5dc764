'use strict';
// What each of Node's flags does here. A flag that is in neither table is refused.

const { options } = require('../internal/options.js');
const processObject = require('../internal/process-object.js');

/**
 * @typedef {object} Flag
 * @property {boolean} [takesValue]
 * @property {boolean} [takesCode] Its value may be empty, or look like a flag.
 * @property {RegExp} [values] Those that are valid.
 * @property {boolean} [isProcessWide] A worker has it from its parent, and cannot be given it.
 * @property {(value: string) => void} [obey] A switch gets 'true' or 'false'.
 */

const NUMBER = /^\d+$/;

/** @type {Record<string, string>} */
const ALIASES = {
  '-e': '--eval',
  '-p': '--print',
  '-pe': '--print',
  '-v': '--version',
  '-r': '--require',
  '-C': '--conditions',
  '--loader': '--experimental-loader',
  '--experimental-strip-types': '--strip-types',
  '--experimental-require-module': '--require-module',
  '--experimental-webstorage': '--webstorage',
  '--enable-network-family-autoselection': '--network-family-autoselection',
};

/** @param {string} id */
const builtin = (id) => processObject.get().getBuiltinModule(id);

/** @param {(isOn: boolean) => void} obey @returns {Flag} */
const toggle = (obey) => ({ obey: (value) => obey(value === 'true') });

/** @param {keyof typeof options} name */
const option = (name) => toggle((isOn) => Object.assign(options, { [name]: isOn }));

/** @param {string} name A member of `process`, which exists only if its flag is given. */
const member = (name, when = true) => toggle((isOn) => isOn === when && (processObject.get()[name] = true));

/** @param {string[]} names */
const globals = (...names) => toggle((isOn) => isOn || names.map((name) => Reflect.deleteProperty(globalThis, name)));

/** @param {(value: string) => void} obey @param {RegExp} [values] @returns {Flag} */
const valued = (obey, values) => ({ takesValue: true, values, obey });

/** @param {string[]} items */
const list = (items) => valued((value) => items.push(value));

/** @param {Flag} flag @returns {Flag} */
const processWide = (flag) => ({ ...flag, isProcessWide: true });

function exposeGc() {
  const gc = require('../vm/gc.js');
  gc.gcFlag.isSet = true;
  gc.exposeGc(globalThis);
}

/** @param {boolean} isOn */
function setVmModules(isOn) {
  options.vmModules = isOn;
  for (const [name, value] of Object.entries(require('../vm/modules.js'))) {
    if (isOn) builtin('vm')[name] = value;
    else delete builtin('vm')[name];
  }
}

/** @param {string} mode */
function disableProto(mode) {
  Reflect.deleteProperty(Object.prototype, '__proto__');
  if (mode === 'delete') return;
  const refuse = () => {
    const message = 'Accessing Object.prototype.__proto__ has been disallowed with --disable-proto=throw';
    throw Object.assign(new Error(message), { code: 'ERR_PROTO_ACCESS' });
  };
  // oxlint-disable-next-line no-extend-native
  Object.defineProperty(Object.prototype, '__proto__', { get: refuse, set: refuse, configurable: true });
}

/** @type {Record<string, Flag>} */
const OBEYED = {
  // Only a child has these three, and its code is its entry.
  '--eval': { takesValue: true, takesCode: true },
  '--print': { ...valued(() => (options.printsResult = true)), takesCode: true },
  '--input-type': valued((type) => (options.inputType = type), /^(?:commonjs|module)$/),
  '--test': option('runsTests'),
  '--require': list(options.require),
  '--import': list(options.import),
  '--experimental-loader': list(options.loader),
  '--conditions': list(options.conditions),
  '--addons': option('addons'),
  '--preserve-symlinks': option('preserveSymlinks'),
  '--preserve-symlinks-main': option('preserveSymlinksMain'),
  '--experimental-detect-module': option('detectModule'),
  '--require-module': option('requireModule'),
  '--experimental-import-meta-resolve': option('importMetaResolve'),
  '--strip-types': option('stripTypes'),
  '--experimental-transform-types': option('transformTypes'),
  '--experimental-test-module-mocks': option('testModuleMocks'),
  '--experimental-vm-modules': toggle(setVmModules),
  '--unhandled-rejections': valued(
    (mode) => (options.unhandledRejections = mode),
    /^(?:throw|strict|warn|warn-with-error-code|none)$/,
  ),
  '--warnings': option('warnings'),
  '--disable-warning': list(options.disableWarning),
  '--deprecation': member('noDeprecation', false),
  '--throw-deprecation': member('throwDeprecation'),
  '--trace-deprecation': member('traceDeprecation'),
  '--trace-warnings': member('traceProcessWarnings'),
  '--enable-source-maps': toggle((isOn) =>
    builtin('module').setSourceMapsSupport(isOn, { nodeModules: isOn, generatedCode: isOn }),
  ),
  '--max-http-header-size': valued((size) => (options.maxHttpHeaderSize = Number(size)), NUMBER),
  '--insecure-http-parser': option('insecureHttpParser'),
  '--dns-result-order': valued((order) => builtin('dns').setDefaultResultOrder(order), /^(?:verbatim|ipv[46]first)$/),
  '--network-family-autoselection': toggle((isOn) => builtin('net').setDefaultAutoSelectFamily(isOn)),
  '--network-family-autoselection-attempt-timeout': valued(
    (timeout) => builtin('net').setDefaultAutoSelectFamilyAttemptTimeout(Number(timeout)),
    /^[1-9]\d{0,8}$/,
  ),
  '--experimental-global-navigator': globals('navigator', 'Navigator'),
  '--experimental-websocket': globals('WebSocket'),
  '--webstorage': globals('localStorage', 'sessionStorage', 'Storage'),
  // `flags.js` reads these two before all others, since the file may set `NODE_OPTIONS`.
  '--env-file': { takesValue: true },
  '--env-file-if-exists': { takesValue: true },
  '--title': processWide(valued((title) => (processObject.get().title = title))),
  '--expose-gc': processWide(toggle((isOn) => isOn && exposeGc())),
  '--disable-proto': processWide(valued(disableProto, /^(?:delete|throw)$/)),
  '--stack-trace-limit': processWide(
    valued((limit) => Object.assign(Error, { stackTraceLimit: Number(limit) }), NUMBER),
  ),
};

/**
 * Flags that a program cannot tell from its results: diagnostics, sizes, what is on anyway, and the settings of modules
 * that say so themselves when they are used. `*` stands for any text. The first match counts.
 * @type {[names: string, flag: Flag | undefined][]}
 */
const HARMLESS = [
  ['test-global-setup', undefined],
  ['max-*-size max-*-percentage stack-size v8-pool-size secure-heap*', processWide({ takesValue: true })],
  [
    `test-concurrency test-coverage-branches test-coverage-*clude test-coverage-functions test-coverage-lines
    *test-isolation test-*-pattern test-random-seed test-reporter* test-rerun-failures test-shard test-timeout
    experimental-test-tag-filter trace-event-* trace-require-module *-prof-* diagnostic-dir heapsnapshot-* report-dir*
    report-filename report-signal redirect-warnings inspect-port debug-port inspect-publish-uid watch-path
    watch-kill-signal tls-cipher-list tls-keylog openssl-config icu-data-dir use-largepages http-parser
    *-specifier-resolution localstorage-file`,
    { takesValue: true },
  ],
  [
    `test-* experimental-test-* trace-* *prof report-* inspect* watch watch-preserve-output track-heap-objects
    tls-m* use-*-ca openssl-* pending-deprecation zero-fill-buffers jitless opt lazy harmony* disable-sigusr1
    disable-wasm-trap-handler extra-info-on-fatal-exception force-async-hooks-checks force-context-aware
    force-node-api-* global-search-paths async-context-frame node-snapshot worker-snapshot perf-* napi-modules
    interpreted-frames-native-stack experimental-abortcontroller experimental-fetch experimental-global-customevent
    experimental-global-webcrypto experimental-*modules experimental-print-required-tla experimental-repl-await
    experimental-report experimental-sqlite experimental-ffi experimental-top-level-await experimental-wasi-*
    experimental-worker experimental-*-inspection`,
    {},
  ],
];

/** @param {string} names */
const patternOf = (names) => new RegExp(`^--(?:${names.replaceAll('*', '.*').replace(/\s+/g, '|')})$`);

/** @param {string} name */
const flagNamed = (name) => OBEYED[name] ?? HARMLESS.find(([names]) => patternOf(names).test(name))?.[1];

module.exports = { ALIASES, flagNamed };
