// about: A built-in's default export is what require gives, and its named exports are copies that can be refreshed.
// order: fixed
import path, { join } from 'node:path';
import * as events from 'events';
import os, { type } from 'node:os';
import { spawn } from 'node:child_process';
import { createSecureServer } from 'node:http2';
import { isMainThread } from 'node:worker_threads';
import { isatty } from 'node:tty';
import { createRequire, syncBuiltinESMExports } from 'node:module';

const require = createRequire(import.meta.url);
console.log(path === require('path'), join === path.join, events.default === events.EventEmitter, events === await import('node:events'));
console.log(typeof spawn, spawn === require('child_process').spawn, createSecureServer.name, isMainThread, import.meta.main, require.main);
console.log(isatty(1), isatty('x'));

os.type = () => 'replaced';
console.log(type === os.type);
syncBuiltinESMExports();
console.log(type());
