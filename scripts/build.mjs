// Bundles the workspace into dist/, which is all the code that users install.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildCanvas } from './build-canvas.mjs';
import { DRIVERS } from './drivers.mjs';
import { NOTICES_FILE, Notices } from './notices.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
/** Another folder, inside this one, lets a build be tried beside dist/. */
const DIST = process.env.MILLRACE_TEST_BUILD ?? 'dist';
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

/** zod's entry point pulls in its messages in fifty languages, which every start would parse. */
const englishOnly = {
  name: 'english-only',
  setup(bundler) {
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

/** esbuild escapes all but regular expressions and tagged templates. */
const asAscii = (code) =>
  code.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const notices = new Notices();

const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  minifyWhitespace: true,
  // zod is listed for its types alone. One bundled file loads far quicker than its hundred.
  external: Object.keys(manifest.dependencies).filter((name) => name !== 'zod'),
  plugins: [englishOnly, notices.esbuildPlugin],
  logLevel: 'warning',
  write: false,
};

const buildLibrary = () =>
  build({
    ...shared,
    entryPoints: { index: 'apps/cli/src/library.ts' },
    outdir: DIST,
    format: 'esm',
    // What is imported on demand goes in a file of its own, and is read only if a flow needs it.
    splitting: true,
    chunkNames: 'library/[name]-[hash]',
    legalComments: 'linked',
    // Bundled CommonJS libraries call `require` for Node's own modules.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  });

const driverBuilds = new Map();

const driversApart = {
  name: 'drivers-apart',
  setup(bundler) {
    bundler.onResolve({ filter: DRIVERS }, async ({ path, resolveDir }) => {
      const file = `drivers/${path.match(/\w+/g).join('-')}.cjs`;
      const stdin = { contents: `module.exports = require('${path}');`, resolveDir };
      if (!driverBuilds.has(file))
        driverBuilds.set(
          file,
          build({ ...shared, stdin, outfile: `${DIST}/${file}`, format: 'cjs' }),
        );
      return { path: `./${file}`, external: true };
    });
  },
};

/**
 * Finding and compiling better-sqlite3's dozen files, and its search for the addon, would slow
 * every start. package.json pins its version, so that the installed addon fits the bundled code.
 */
const SQLITE_ADDON = 'better-sqlite3/build/Release/better_sqlite3.node';
const sqliteAddonApart = {
  name: 'sqlite-addon-apart',
  setup(bundler) {
    bundler.onLoad({ filter: /node_modules[\\/]bindings[\\/]bindings\.js$/ }, () => ({
      contents: `module.exports = () => require('${SQLITE_ADDON}');`,
    }));
  },
};

/** commander loads child_process at once, for commands that are programs of their own. */
const spawnOnDemand = {
  name: 'spawn-on-demand',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /node_modules[\\/]commander[\\/]/.test(importer)
        ? { path, namespace: 'on-demand' }
        : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'on-demand' }, ({ path }) => ({
      contents: `exports.spawn = (...call) => require('${path}').spawn(...call);`,
    }));
  },
};

/** Each is one function, for the launcher to compile and cache. */
const buildPrograms = () =>
  build({
    ...shared,
    entryPoints: { program: 'apps/cli/src/main.ts', run: 'apps/cli/src/run-main.ts' },
    outdir: DIST,
    outExtension: { '.js': '.cjs' },
    external: [...shared.external.filter((name) => name !== 'better-sqlite3'), SQLITE_ADDON],
    plugins: [...shared.plugins, driversApart, sqliteAddonApart, spawnOnDemand],
    // Short names take about 10 ms off each start. `--readable` keeps the long ones, for a profile.
    minify: !process.argv.includes('--readable'),
    format: 'cjs',
    legalComments: 'none',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'bundleUrl' },
    banner: {
      js: "(function (require, __filename) { 'use strict'; const bundleUrl = require('node:url').pathToFileURL(__filename).href;",
    },
    footer: { js: '})' },
  });

/** The launcher names its cache by the hash. */
const endingInHash = (code) =>
  `${code}// ${createHash('sha256').update(code).digest('hex').slice(0, 16)}\n`;

const [library, programs] = await Promise.all([buildLibrary(), buildPrograms()]);
const drivers = await Promise.all(driverBuilds.values());
const files = new Map([
  ...[library, ...drivers].flatMap(({ outputFiles }) =>
    outputFiles.map(({ path, text }) => [path, text]),
  ),
  ...programs.outputFiles.map(({ path, text }) => [path, endingInHash(asAscii(text))]),
  [resolve(DIST, NOTICES_FILE), notices.text()],
  [resolve(DIST, 'import.cjs'), readFileSync('packages/host/src/plugins/import.cjs', 'utf8')],
  [resolve(DIST, 'cli.js'), readFileSync('apps/cli/launcher.js', 'utf8')],
]);

const isCurrent = ([path, text]) => existsSync(path) && readFileSync(path, 'utf8') === text;
if (![...files].every(isCurrent)) {
  for (const name of existsSync(DIST) ? readdirSync(DIST) : []) {
    if (name !== 'canvas') rmSync(resolve(DIST, name), { recursive: true });
  }
  for (const [path, text] of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}

await buildCanvas(resolve(DIST, 'canvas'));
