import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@millrace/testing';
import { expect, test } from 'vitest';
import { testServer } from '../test-server.ts';
import { calling, importAs, saying, withBlock } from './test-flows.ts';

function writeFlows(folder: string, documents: Record<string, object>, indent = 0): string {
  for (const [id, document] of Object.entries(documents)) {
    writeFileSync(join(folder, `${id}.flow.json`), JSON.stringify(document, null, indent));
  }
  return folder;
}

test('a restart with the same files undoes nothing that was done through the API', async () => {
  const documents = { off: calling('edited'), edited: saying('file'), gone: saying('file') };
  const folder = writeFlows(temporaryFolder(), documents);
  const first = await testServer({ flows: folder });
  await first.call('POST', '/api/flows/off/deactivate');
  await first.publish('edited', saying('by hand'));
  await first.call('DELETE', '/api/flows/gone');
  const before = (await first.call('GET', '/api/flows')).body;
  await first.close();

  writeFlows(folder, documents, 4);
  const second = await testServer(first.settings);
  expect(before.flows).toMatchObject([{ version: 2 }, { version: 1, isActive: false }]);
  expect((await second.call('GET', '/api/flows')).body).toEqual(before);
});

test('a changed file is published, and a draft with other edits is kept', async () => {
  const folder = writeFlows(temporaryFolder(), { a: saying('one'), b: saying('one') });
  const first = await testServer({ flows: folder });
  await importAs(first, { a: saying('unpublished') }, { force: true });
  await first.close();

  writeFlows(folder, { a: saying('two'), b: saying('two') });
  const { call, services } = await testServer(first.settings);
  expect(services.flows.get('a')?.source.document).toEqual(saying('two'));
  const [a, b] = [await call('GET', '/api/flows/a'), await call('GET', '/api/flows/b')];
  expect(a.body).toMatchObject({ document: saying('unpublished'), hasChanges: true });
  expect(b.body).toMatchObject({ document: saying('two'), hasChanges: false });
});

test('wrong files stop the start, with every mistake named', async () => {
  const folder = writeFlows(temporaryFolder(), { a: withBlock('no', {}), 'b c': saying('hi') });
  writeFileSync(join(folder, 'd.flow.json'), '{');
  writeFileSync(join(folder, 'e.flow.json'), Buffer.from([0xff, 0xfe]));
  await expect(testServer({ flows: folder })).rejects.toThrow(
    /b c\.flow\.json.*not UTF-8.*Flow "a".*no block type.*Flow "d".*not JSON/s,
  );
});
