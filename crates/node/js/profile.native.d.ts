/** The ways in which earlier versions differ from Node 26. */
export type Behaviour =
  /** Ticks that a handled throw has left run as the check phase begins. */
  | 'drainsBeforeImmediates'
  /** `readFile` and `writeFile` open, transfer and close in separate work requests. */
  | 'movesFilesInSeveralJobs'
  /** A recursive `readdir` takes a work request for each directory. */
  | 'listsTreesInSeveralJobs'
  /** The promise of `stat` settles one microtask sooner. */
  | 'settlesStatsSooner'
  /** `read()` of a paused stream gives all that is buffered. */
  | 'joinsChunksOnRead'
  /** A stream's iterator is an async generator, with the microtasks of one. */
  | 'iteratesWithGenerator'
  /** A stream queues the ticks for its end even if nothing listens, or if one is queued. */
  | 'announcesEveryEnd'
  /** The callback of an HTTP message's `end` is a listener for `finish`, and hears of no error. */
  | 'endsMessagesByFinishEvent'
  /** An HTTP message that has been read to its end closes one tick later. */
  | 'closesMessagesLater'
  /** `rmdir` takes the option `recursive`. */
  | 'removesTreesWithRmdir'
  /** `sort` makes other comparisons in an array of under eight items. */
  | 'sortsShortArraysByRuns'
  /** An imported CommonJS module has no export named `module.exports`. */
  | 'lacksModuleExportsName'
  /** `require` of an ES module that is being imported is no error. */
  | 'requiresModulesBeingImported'
  /** `inspect` shows a proxy as its target. */
  | 'hidesProxies'
  /** `fetch` finds the global dispatcher under the symbol of undici 7 and before. */
  | 'readsFirstDispatcher'
  /** A destroyed stream still emits `pause` and `resume`. */
  | 'pausesDestroyedStreams'
  /** `import()` takes more microtasks. */
  | 'importsSlowly'
  /** `inspect` writes `[Symbol(key)]`. */
  | 'bracketsSymbolKeys'
  /** `node:test` prints TAP unless a reporter is named. */
  | 'reportsAsTap'
  | 'lacksMembersOf24'
  | 'lacksMembersOf26';

export function behaviours(): Behaviour[];
export function versions(): [node: string, modules: string, undici: string, v8: string];
