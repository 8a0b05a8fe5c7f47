import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { build } from 'vite';
import { NOTICES_FILE, Notices } from '../../scripts/notices.mjs';

const BLOCKS = new URL('../../blocks/', import.meta.url);
const ICONS = 'virtual:block-icons';

/** The icons that blocks name, so that a new block needs no code here, and no others are shipped. */
const blockIcons = {
  name: 'block-icons',
  resolveId: (id) => (id === ICONS ? id : undefined),
  load(id) {
    if (id !== ICONS) return undefined;
    const sources = readdirSync(BLOCKS).flatMap((family) => {
      const folder = new URL(`${family}/src/`, BLOCKS);
      const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.ts'));
      return names.map((name) => readFileSync(new URL(name, folder), 'utf8'));
    });
    const icons = [...new Set(sources.join().match(/(?<=^ {2}icon: ')[\w-]+/gm))];
    const exportOf = (icon) => icon.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase());
    const entries = icons.map((icon) => `['${icon}', lucide.${exportOf(icon)}]`);
    return `import * as lucide from 'lucide-react'; export default new Map([${entries}]);`;
  },
};

const ALL_ICONS = 'virtual:all-icons';

/** Every icon as data, for plugins. As components they would drag the shared ones into this chunk. */
const allIcons = {
  name: 'all-icons',
  resolveId: (id) => (id === ALL_ICONS ? id : undefined),
  async load(id) {
    if (id !== ALL_ICONS) return undefined;
    const { default: importers } = await import('lucide-react/dynamicIconImports.mjs');
    const entries = await Promise.all(
      Object.entries(importers).map(async ([name, load]) => [name, (await load()).__iconData.node]),
    );
    const json = JSON.stringify(entries);
    return `export default new Map(JSON.parse(${JSON.stringify(json)}));`;
  },
};

export async function buildInto(outDir) {
  const root = fileURLToPath(new URL('.', import.meta.url));
  const notices = new Notices();
  await build({
    root,
    configFile: false,
    logLevel: 'warn',
    plugins: [react(), blockIcons, allIcons, notices.vitePlugin(root)],
    worker: { format: 'es', plugins: () => [notices.vitePlugin(root)] },
    // The content security policy allows no fonts or scripts as data.
    build: {
      // A library marks code for React's own compiler, which is not used here.
      rolldownOptions: { checks: { moduleLevelDirective: false } },
      outDir,
      emptyOutDir: true,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 1000,
    },
  });
  writeFileSync(join(outDir, NOTICES_FILE), notices.text());
}
