'use strict';
// Vitest's configs, files and transforms. Its run goes to a pool that only notes what each worker would be told.

const { EventEmitter } = require('node:events');
const { readFileSync } = require('node:fs');
const { join, matchesGlob } = require('node:path');
const { pathToFileURL } = require('node:url');
const project = require('./project.js');

/** @typedef {{ project: any, start: any, run: any, env: Record<string, string>, execArgv: string[] }} Order */

const OWN_POOLS = ['forks', 'threads', 'vmForks', 'vmThreads'];

/** @type {Map<string, Order>} By project and file. */
const orders = new Map();
/** @type {string[]} Each way to start a worker, as JSON. Files that agree in it share that start. */
const starts = [];
/** @type {any[]} The project of each. */
const owners = [];
/** @type {WeakMap<object, any>} */
const methods = new WeakMap();

const api = project.once(() => import(String(pathToFileURL(join(project.package.folder, 'dist/node.js')))));
const isVersion3 = () => project.package.version.startsWith('3.');

/** @param {unknown} value JSON has neither patterns nor infinity. */
const pack = (value) =>
  JSON.stringify(value, (_, each) =>
    each instanceof RegExp ? { $regExp: [each.source, each.flags] } : each === Infinity ? { $infinity: true } : each,
  );

/** @param {Order} order */
function note(order) {
  for (const file of order.run.context.files) {
    const run = { ...order.run, context: { ...order.run.context, files: [file], workerId: 1 } };
    orders.set(`${order.project.name} ${file.filepath}`, { ...order, run });
  }
}

/** A worker of Vitest 4 or later. @param {any} options */
function createPoolWorker({ project, env, execArgv }) {
  const worker = new EventEmitter();
  /** @type {Record<string, string>} */
  const replies = { start: 'started', run: 'testfileFinished', stop: 'stopped' };
  /** @type {any} */
  let start;
  /** @param {any} message */
  function send(message) {
    if (message.type === 'start') start = { ...message, poolId: 1, workerId: 1 };
    if (message.type === 'run') note({ project, start, run: message, env, execArgv });
    const type = replies[message.type];
    if (type) setImmediate(() => worker.emit('message', { type, __vitest_worker_response__: true }));
  }
  return Object.assign(worker, {
    name: 'forks',
    send,
    async start() {},
    async stop() {},
    deserialize: (/** @type {unknown} */ data) => data,
  });
}

/** The pool of Vitest 3. @param {unknown} _vitest @param {any} options */
function createPool(_vitest, { env, execArgv }) {
  /** @param {any[]} specifications */
  async function runTests(specifications) {
    for (const { project, moduleId: filepath } of specifications) {
      const start = {
        context: { config: project.serializedConfig, environment: environmentOf(filepath, project.config) },
      };
      const context = {
        files: [{ filepath }],
        projectName: project.name,
        providedContext: project.getProvidedContext(),
      };
      note({
        project,
        start,
        run: { context },
        env,
        execArgv: [...(project.config.poolOptions?.forks?.execArgv ?? []), ...execArgv],
      });
    }
  }
  return { name: 'everytick', runTests, collectTests: runTests };
}

/** Vitest 3 leaves it to the pool to read a file's comments. @param {string} path @param {any} config */
function environmentOf(path, config) {
  const text = readFileSync(path, 'utf8');
  const byGlob = config.environmentMatchGlobs?.find((/** @type {string[]} */ [glob]) => matchesGlob(path, glob))?.[1];
  const name = /@(?:vitest|jest)-environment\s+([\w-]+)/.exec(text)?.[1] ?? byGlob ?? config.environment;
  const options = /@(?:vitest|jest)-environment-options\s+(.+?)(?:\*\/|$)/m.exec(text)?.[1];
  return { name, options: options ? { [name === 'happy-dom' ? 'happyDOM' : name]: JSON.parse(options) } : null };
}

const started = project.once(async () => {
  Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env.NODE_ENV ?? 'test' });
  const { createVitest, parseCLI } = await api();
  const { filter, options } = parseCLI(['vitest', ...project.arguments]);
  const { exclude, ...own } = options;
  const never = {
    watch: false,
    run: true,
    ui: false,
    api: false,
    cache: false,
    update: false,
    bail: 0,
    changed: false,
  };
  const quiet = { reporter: undefined, reporters: [{}], coverage: { enabled: false }, typecheck: { enabled: false } };
  const vitest = await createVitest('test', { ...own, cliExclude: exclude && [exclude].flat(), ...never, ...quiet });
  project.atEnd(() => vitest.close());
  Reflect.set(globalThis, Symbol.for('everytick.createPool'), createPool);
  const pool = isVersion3() ? require.resolve('./vitest-pool.mjs') : 'everytick';
  // Vitest 3.0 loads the pool through Vite's server, which reads only the folders that it is told to.
  if (isVersion3()) vitest.server.config.server.fs.allow.push(__dirname);
  for (const { config } of vitest.projects) {
    if (config.browser?.enabled || !OWN_POOLS.includes(config.pool)) continue;
    Object.assign(config, { pool, poolMatchGlobs: [], poolRunner: { name: pool, createPoolWorker } });
  }
  return { vitest, filter, pool };
});

/** @param {any} config */
const isParallel = ({ fileParallelism, maxWorkers, poolOptions = {} }) =>
  fileParallelism !== false &&
  Number(maxWorkers) !== 1 &&
  !Object.values(poolOptions).some(
    (pool) => pool?.singleFork || pool?.singleThread || (pool?.maxForks ?? pool?.maxThreads) === 1,
  );

/** @param {string[]} named @returns {Promise<import('./project.js').FileGroup[]>} */
async function list(named) {
  const { vitest, filter, pool } = await started();
  /** @type {any[]} */
  const all = await vitest.globTestSpecifications(named.length > 0 ? [] : filter);
  const wanted = all.filter(
    (each) => each.pool !== 'typescript' && (named.length === 0 || named.includes(each.moduleId)),
  );
  /** @param {any} specification */
  const orderOf = (specification) => orders.get(`${specification.project.name} ${specification.moduleId}`);
  const unknown = wanted.filter((each) => each.pool === pool && !orderOf(each));
  const [error] = unknown.length > 0 ? ((await vitest.runTestSpecifications(unknown))?.unhandledErrors ?? []) : [];
  if (error) throw error.errors?.[0] ?? error;
  return wanted.map((specification) => {
    const [order, group] = [
      orderOf(specification),
      { files: [specification.moduleId], name: specification.project.name },
    ];
    if (!order) return { ...group, project: { otherPool: specification.pool } };
    const start = pack(order.start);
    if (!starts.includes(start)) owners[starts.push(start) - 1] = order.project;
    const changed = new Map(project.changedEnvironment());
    const environment = Object.entries(order.env).filter(
      ([name, value]) => changed.has(name) || process.env[name] !== value,
    );
    const nodeFlags = order.execArgv
      .join('\0')
      .replace(/--require\0[^\0]*suppress-warnings[^\0]*/, '')
      .split('\0')
      .filter(Boolean);
    return {
      ...group,
      project: { index: starts.indexOf(start) },
      isParallel: [vitest.config, specification.project.config].every(isParallel),
      isShuffled: Boolean(specification.project.config.sequence?.shuffle),
      nodeFlags,
      environment: environment.map(([name, value]) => [name, String(value)]),
    };
  });
}

/** @param {number} index */
const startOf = (index) => starts[index];

/** @param {number} index @param {string} path */
const runOf = (index, path) => pack(orders.get(`${owners[index].name} ${path}`)?.run);

/**
 * Reports look for a source map in a standard comment. Vitest 5 has it beside the code, or in a comment of its own.
 * @param {any} result
 */
function withInlineMap(result) {
  if (typeof result?.code !== 'string') return result;
  const [, code = result.code, map = result.sourceMap] = /^(.*)\n\/\/# vitestSourceMap=(.*)$/s.exec(result.code) ?? [];
  if (!map) return result;
  const url = `data:application/json;base64,${Buffer.from(map).toString('base64')}`;
  return { ...result, code: `${code}\n//# sourceMappingURL=${url}\n` };
}

/** Answers a worker's call. @param {number} index @param {string} method @param {unknown[]} given */
async function call(index, method, given) {
  const owner = owners[index];
  if (!methods.has(owner)) methods.set(owner, (await api()).createMethodsRPC(owner, { cacheFs: false }));
  const answer = await methods.get(owner)[method](...given.map((each) => each ?? undefined));
  // Only the first file to ask for a module is told to forget it, and which file that is differs from job to job.
  const result = answer?.invalidate ? { ...answer, invalidate: false } : answer;
  const cached = result?.tmp ?? (isVersion3() && method === 'fetch' && !result.code && result.id);
  return withInlineMap(
    cached ? { ...result, cached: undefined, tmp: undefined, code: readFileSync(cached, 'utf8') } : result,
  );
}

/** @param {string} file @param {import('./project.js').Test} test */
async function commandFor(file, test) {
  const own = project.argumentsWithout([...(await started()).filter, 'run', 'watch', '--run', '--watch', '--coverage']);
  const filter = test ? [`--testNamePattern=${test.pattern}`] : [];
  return project.command(['run', file, ...filter, '--coverage.enabled=false', ...own], test);
}

module.exports = { commandFor, call, list, runOf, startOf };
