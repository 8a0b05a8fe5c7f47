#!/usr/bin/env node
/*
 * Copied to dist/cli.js. Compiling the bundle is nearly half of a short run, so V8's compiled
 * code is kept beside it. Node 22's `enableCompileCache` does this, but Node 20 has no such thing.
 */
import { createRequire } from 'node:module';

// Importing Node's own modules would load all that they offer, such as streams and promises.
const require = createRequire(import.meta.url);
const { accessSync, constants, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { dirname } = require('node:path');
const { Script } = require('node:vm');

const RUN_COMMANDS = ['run', 'demo'];
// These have a smaller bundle of their own. With an option before them, the whole one serves.
const bundle = require.resolve(
  RUN_COMMANDS.includes(process.argv[2]) ? './run.cjs' : './program.cjs',
);
// The build keeps it to ASCII, which needs no decoding.
const source = readFileSync(bundle).toString('latin1');
// V8 checks its own version and flags, but of the source only the length. The build ends the
// bundle with a hash of itself.
const cache = `${bundle}.${source.slice(-17, -1)}.cache`;

function ifPossible(work) {
  try {
    return work();
  } catch {
    // With no cache, or in a folder that is read-only, the start is slower and that is all.
    return undefined;
  }
}

const cachedData = ifPossible(() => readFileSync(cache));
const script = new Script(source, { filename: bundle, cachedData });
const isCached = cachedData !== undefined && !script.cachedDataRejected;

/** Node's own modules that this run has loaded. They tell roughly which of our code it has used. */
const loaded = new Set();
function requireAndNote(name) {
  if (name.startsWith('node:')) loaded.add(name);
  return require(name);
}

/** Adds to the cache after a new kind of run, such as the first to call an API. */
function extendCache() {
  const list = `${cache}.modules`;
  const covered = (isCached && ifPossible(() => readFileSync(list, 'utf8').split('\n'))) || [];
  if ([...loaded].every((name) => covered.includes(name))) return;

  // Spares each run in a read-only folder the work of making what it cannot save.
  accessSync(dirname(cache), constants.W_OK);
  const compiled = script.createCachedData();
  // In a long run, V8 drops the code that has lain unused.
  if (!isCached || compiled.length > cachedData.length) {
    writeFileSync(`${cache}.${process.pid}`, compiled);
    renameSync(`${cache}.${process.pid}`, cache);
  }
  writeFileSync(list, [...new Set([...covered, ...loaded])].join('\n'));
}

// Only a run has compiled the functions that the next run needs.
if (RUN_COMMANDS.some((command) => process.argv.includes(command))) {
  process.once('exit', (code) => {
    if (code === 0) ifPossible(extendCache);
  });
}

script.runInThisContext()(requireAndNote, bundle);
