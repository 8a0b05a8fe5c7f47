import { FileChangedError, MissingFileError, StagingLostError } from '@millrace/kit';
import { describe, expect, test } from 'vitest';
import { CALL, Client, type Rig, type SetUp } from './rig.ts';

const PATH = 'out/a.csv';

/** The ways in which a file can be staged. */
const CASES = [
  { name: 'a new file', isOverOld: false, isConditional: false },
  { name: 'a file that must be new', isOverOld: false, isConditional: true },
  { name: 'a replacement', isOverOld: true, isConditional: false },
  { name: 'a replacement of one version', isOverOld: true, isConditional: true },
];

export function publishingScenarios(setUp: SetUp<Rig>): void {
  describe.each(CASES)('staging $name', ({ isOverOld, isConditional }) => {
    const staging = { path: PATH, id: 'staging-1' };

    async function start(content = 'new') {
      const rig = await setUp();
      const client = await Client.of(rig);
      if (isOverOld) await client.write(PATH, 'old');
      const version = isOverOld ? await client.version(PATH) : null;
      const replaces = isConditional ? version : undefined;
      const staged = await client.stage(PATH, content, { id: staging.id, replaces });
      return { rig, client, staged, version };
    }

    async function expectUntouched(client: Client): Promise<void> {
      expect(await client.paths()).toEqual(isOverOld ? [PATH] : []);
      if (isOverOld) expect(await client.text(PATH)).toBe('old');
      else await expect(client.text(PATH)).rejects.toThrow(MissingFileError);
    }

    test('shows nothing until it is published, and leaves nothing after', async () => {
      const { rig, client, staged, version } = await start();
      await expectUntouched(client);
      expect((await client.storage.stat(PATH, CALL))?.version ?? null).toBe(version);
      expect(await rig.leftovers()).toHaveLength(1);

      await (await Client.of(rig)).publish(staged);
      expect(await client.text(PATH)).toBe('new');
      expect(await client.paths()).toEqual([PATH]);
      expect(await rig.leftovers()).toEqual([]);
    });

    test.each(['new', 'old'])('publishes "%s" once, however often asked', async (content) => {
      const { rig, client, staged } = await start(content);
      await client.publish(staged);
      const version = await client.version(PATH);
      await client.publish(staged);
      await (await Client.of(rig)).publish(staged);
      expect([await client.text(PATH), await client.version(PATH)]).toEqual([content, version]);
    });

    test('is published by two processes at once', async () => {
      const { rig, client, staged } = await start();
      const other = await Client.of(rig);
      await Promise.all([client.publish(staged), other.publish(staged)]);
      expect([await client.text(PATH), await client.paths()]).toEqual(['new', [PATH]]);
      expect(await rig.leftovers()).toEqual([]);
    });

    test.each(['later', 'old'])('is never put again over a later "%s"', async (later) => {
      const { rig, client, staged } = await start();
      await client.publish(staged);
      await client.write(PATH, later);
      await (await Client.of(rig)).publish(staged);
      expect(await client.text(PATH)).toBe(later);
    });

    test(`${isConditional ? 'yields to' : 'replaces'} a file that came meanwhile`, async () => {
      const { rig, client, staged } = await start();
      await client.write(PATH, 'meanwhile');
      if (isConditional) {
        await expect(client.publish(staged)).rejects.toThrow(FileChangedError);
        await expect((await Client.of(rig)).publish(staged)).rejects.toThrow(FileChangedError);
      } else await client.publish(staged);
      expect(await client.text(PATH)).toBe(isConditional ? 'meanwhile' : 'new');
    });

    test('fails if its staged copy was removed', async () => {
      const { rig, client, staged } = await start();
      await rig.removeLeftovers();
      await expect(client.publish(staged)).rejects.toThrow(StagingLostError);
      await expectUntouched(client);
    });

    test('is discarded by another connection from its path and id', async () => {
      const { rig, client } = await start();
      const other = await Client.of(rig);
      await other.discard(staging);
      await other.discard(staging);
      await expectUntouched(client);
      expect(await rig.leftovers()).toHaveLength(rig.keepsAbandonedUploads ? 1 : 0);
    });

    test('is not discarded once it is published', async () => {
      const { client, staged } = await start();
      await client.publish(staged);
      await client.discard(staging);
      expect(await client.text(PATH)).toBe('new');
    });
  });

  describe('staging', () => {
    test('does not bring back a version that was removed meanwhile', async () => {
      const client = await Client.of(await setUp());
      await client.write(PATH, 'old');
      const staged = await client.stage(PATH, 'new', { replaces: await client.version(PATH) });
      await client.storage.remove(PATH, CALL);
      await expect(client.publish(staged)).rejects.toThrow(FileChangedError);
      expect(await client.paths()).toEqual([]);
    });

    test('discards what was never staged, and spares the staging of a longer name', async () => {
      const client = await Client.of(await setUp());
      const staged = await client.stage(`${PATH}.gz`, 'other');
      await client.discard({ path: PATH, id: 'never' });
      await client.discard({ path: 'no/such/folder.csv', id: 'never' });
      await client.publish(staged);
      expect(await client.paths()).toEqual([`${PATH}.gz`]);
    });

    test('names a local file that is missing', async () => {
      const storage = await (await setUp()).open();
      const request = { path: PATH, id: 'x', file: '/no/such/spool', contentType: 'text/csv' };
      await expect(storage.stage(request, CALL)).rejects.toThrow(/is missing \(ENOENT\)/);
    });
  });
}
