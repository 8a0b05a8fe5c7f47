// Gathers the licences of the packages whose code a build has really taken in.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const NOTICES_FILE = 'third-party-notices.txt';

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)(?!.*\.[cm]?[jt]s$)/i;
const README = /^readme(\.md)?$/i;
const LICENCE_SECTION = /^(#+ *)?licen[cs]e\s*$.*/ims;
const RULE = '-'.repeat(80);

export class Notices {
  #folders = new Set();

  /** Passes over a file that is in no installed package. */
  #add(root, path) {
    // Bundlers mark the modules that they make up with a NUL.
    const [folder] = PACKAGE_FOLDER.exec(resolve(root, path.replace('\0', ''))) ?? [];
    if (folder) this.#folders.add(folder);
  }

  esbuildPlugin = {
    name: 'notices',
    setup: (bundler) => {
      bundler.initialOptions.metafile = true;
      bundler.onEnd(({ metafile }) => {
        for (const { inputs } of Object.values(metafile?.outputs ?? {})) {
          for (const path of Object.keys(inputs)) this.#add('.', path);
        }
      });
    },
  };

  /** A chunk names its modules, and an asset such as a font names its files from `root`. */
  vitePlugin(root) {
    const generateBundle = (_options, bundle) => {
      for (const { moduleIds, originalFileNames } of Object.values(bundle)) {
        for (const path of moduleIds ?? originalFileNames) this.#add(root, path);
      }
    };
    return { name: 'notices', generateBundle };
  }

  text() {
    const notices = [...new Set([...this.#folders].map(noticeOf))].sort();
    return ['This build of Millrace includes these packages.\n', ...notices].join(`\n${RULE}\n`);
  }
}

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  );
  let text = textOf(folder, LICENCE_FILE) || textOf(folder, README).match(LICENCE_SECTION)?.[0];
  if (!text) {
    if (!license) throw new Error(`${name} is bundled, and names no licence.`);
    const credit = author ? ` Its author is ${author.name ?? author}.` : '';
    text = `The package names this licence, and does not give its text.${credit}`;
  }
  return `${name} ${version}${license ? ` (${license})` : ''}\n\n${text}\n`;
}

/** Of all the folder's files with such a name. */
function textOf(folder, names) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && names.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim())
    .join('\n\n');
}
