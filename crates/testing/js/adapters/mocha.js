'use strict';
// The project's Mocha, through its API. The side process has merged its config, and has listed the files.

const { preload } = require('#node/modules/main.js');
const { prepare } = require('../mocha-run.js');
const { preloadRequest, requireOf } = require('../packages.js');
const plan = require('../plan.js');

async function start() {
  await preload();
  const { project, preloads, timeout, forcesExit, package: installed } = plan.settings;
  const { options, esmUtils } = project;
  const load = requireOf();
  const Mocha = load(project.main);
  Object.assign(require('#node/process.js'), {
    argv: ['node', `${installed.folder}/bin/mocha`, ...plan.settings.command.arguments],
  });
  const files = await plan.noteStarted();
  const run = prepare(Mocha, files);

  const requireOrImport = esmUtils ? load(esmUtils).requireOrImport : load;
  const plugIns = [];
  for (const name of [...(options.require ?? []), ...preloads])
    plugIns.push(await requireOrImport(preloadRequest(name)));
  const mocha = new Mocha({
    ...options,
    ...(timeout !== null && { timeout }),
    ui: resolveInterface(options.ui, Mocha),
  });
  for (const { mochaHooks, mochaGlobalSetup, mochaGlobalTeardown } of plugIns.map(Object)) {
    for (const hooks of [mochaHooks ?? []].flat())
      mocha.rootHooks?.(typeof hooks === 'function' ? await hooks() : hooks);
    mocha.globalSetup?.([mocha.options.globalSetup ?? [], mochaGlobalSetup ?? []].flat());
    mocha.globalTeardown?.([mocha.options.globalTeardown ?? [], mochaGlobalTeardown ?? []].flat());
  }
  mocha.files = files;
  mocha.suite.on('pre-require', (/** @type {unknown} */ _, /** @type {string} */ file) =>
    plan.noteLoading(Math.max(files.indexOf(file), 0)),
  );
  if (!project.loadsSynchronously) await mocha.loadFilesAsync?.();
  run(mocha, forcesExit || options.exit);
}

/** @param {string | undefined} name @param {any} Mocha */
const resolveInterface = (name, Mocha) => (!name || Mocha.interfaces[name] ? name : preloadRequest(name));

module.exports = { start };
