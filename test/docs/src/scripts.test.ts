import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtInBlocks } from '@millrace/host/blocks';
import { given, output, outputOf, temporaryFolder } from '@millrace/testing';
import { expect, test } from 'vitest';
import { fieldsOf } from './check-json.ts';
import { examplesOf } from './coverage.ts';
import { ROOT } from './manual.ts';

const blocks = builtInBlocks.filter(({ type }) => ['code', 'file.read'].includes(type));

test("the library's examples fit its types", () => {
  const folder = temporaryFolder();
  const modules = examplesOf('step').filter(({ language }) => language === 'js');
  for (const { file, text } of modules) writeFileSync(join(folder, file), text);
  const project = {
    extends: join(ROOT, 'tsconfig.json'),
    compilerOptions: {
      checkJs: true,
      typeRoots: [join(ROOT, 'node_modules/@types')],
      paths: { millrace: [join(ROOT, 'apps/cli/src/library.ts')] },
    },
    include: ['*.mjs'],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(project));
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const { status, stdout } = spawnSync(process.execPath, [tsc, '-p', folder], { encoding: 'utf8' });
  expect([stdout, status]).toEqual(['', 0]);
});

test("the code block's example drops a repeat, and sends a record for each tag", async () => {
  const [script, ...others] = examplesOf('script');
  expect(others).toEqual([]);
  const note = { id: 1, title: 'Plan', date: '2026-03-01', tags: ['a', 'b'], Version: '2' };
  const tagged = { type: 'code', from: 'notes', with: { code: script.text, values: { raw: '$' } } };
  const sent = await outputOf(
    { notes: given([note, note]), tagged, shown: output('tagged') },
    { blocks, flow: { inputs: { site: { type: 'string', default: 'north' } } } },
  );
  expect(sent).toEqual(note.tags.map((tag) => ({ ...note, tag, site: 'north' })));
});

const documents = examplesOf('xml').filter(({ language }) => language === 'xml');

test.each(documents)('the block before $place reads it as the record after it', async (xml) => {
  const { examples } = xml.page;
  const position = examples.findIndex(({ place }) => place === xml.place);
  const read = fieldsOf(examples[position - 1]);
  const directory = temporaryFolder();
  writeFileSync(join(directory, read.with.path), xml.text);
  expect(await outputOf({ read, shown: output('read') }, { blocks, directory })).toEqual([
    fieldsOf(examples[position + 1]),
  ]);
});
