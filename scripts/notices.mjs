// Gathers the licences of the packages whose code a build has really taken in.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const NOTICES_FILE = 'third-party-notices.txt';

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)(?!.*\.[cm]?[jt]s$)/i;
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
  const read = (name) => readFileSync(join(folder, name), 'utf8').trim();
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => read(entry.name));
  if (texts.length === 0) {
    if (!license) throw new Error(`${name} is bundled, and names no licence.`);
    const credit = author ? ` Its author is ${author.name ?? author}.` : '';
    texts.push(`The package names this licence, and has no file with its text.${credit}`);
  }
  return `${name} ${version}${license ? ` (${license})` : ''}\n\n${texts.join('\n\n')}\n`;
}
