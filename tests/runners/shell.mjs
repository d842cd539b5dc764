import { spawnSync } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';

const EVERYTICK = process.env.EVERYTICK ?? join(import.meta.dirname, '../../target/debug/everytick');
const PATH = dirname(EVERYTICK) + delimiter + process.env.PATH;
const EVERYTICK_CACHE = join(import.meta.dirname, '../../target/tmp/cache');
const env = { ...process.env, EVERYTICK_CACHE, NO_COLOR: '1', NODE_TEST_CONTEXT: undefined, PATH };

/** Runs a command line as a user would, with everytick on the PATH. */
export const shell = (line, cwd) => spawnSync(line, { shell: true, cwd, env, encoding: 'utf8' });
