import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const BENCH = fileURLToPath(new URL('..', import.meta.url));
export const ROOT = join(BENCH, '..');
const DIST = join(ROOT, process.env.MILLRACE_TEST_BUILD ?? 'dist');
export const CLI = join(DIST, 'cli.js');
export const LIBRARY = join(DIST, 'index.js');
export const CACHE = join(ROOT, '.cache', 'bench');
