// Builds the canvas into static files, each with a compressed copy.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';

const SOURCES = ['apps/canvas', 'packages/flow', 'packages/formula', 'packages/values', 'blocks'];

function filesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name === 'node_modules') return [];
    return entry.isDirectory() ? filesIn(path) : path;
  });
}

/** Does nothing if the sources are those of the last build, as every `npm start` comes here. */
export async function buildCanvas(folder) {
  const hash = createHash('sha256');
  for (const path of [...SOURCES.flatMap(filesIn), 'pnpm-lock.yaml']) {
    hash.update(path).update(readFileSync(path));
  }
  const wanted = hash.digest('hex');
  const stamp = join(folder, '.sources');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;

  const { buildInto } = await import('../apps/canvas/build.mjs');
  await buildInto(resolve(folder));
  for (const path of filesIn(folder)) {
    if (/\.(js|css)$/.test(path) && statSync(path).size > 1024) {
      writeFileSync(`${path}.gz`, gzipSync(readFileSync(path), { level: 9 }));
    }
  }
  writeFileSync(stamp, wanted);
}
