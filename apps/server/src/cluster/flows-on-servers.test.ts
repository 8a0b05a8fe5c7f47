import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@millrace/testing';
import { findPostgres } from '@millrace/testing/databases';
import { describe, expect, test, vi } from 'vitest';
import { calling } from '../flows/test-flows.ts';
import { eventually, withTwoServers } from './test-servers.ts';

const giving = (n: number) => ({
  blocks: { row: { type: 'map', with: { fields: { n: `${n}` } } } },
});

describe.skipIf(!(await findPostgres()))('flows on two servers', () => {
  const twoServers = withTwoServers();

  test('a request sees what the last one did on the other server, with no message', async () => {
    const [one, other] = await twoServers();
    vi.spyOn(one.services.peers, 'tell').mockImplementation(() => {});
    const call = async () => (await other.call('POST', '/hooks/job', {}, {})).status;

    await one.publish('job', { ...giving(1), triggers: { go: { type: 'webhook', auth: 'none' } } });
    expect(await call()).toBeLessThan(300);
    await one.call('POST', '/api/flows/job/deactivate');
    expect(await call()).toBe(404);
    await other.publish('caller', calling('job'));
    expect((await one.call('DELETE', '/api/flows/job')).body.error).toContain('is called by');
    await one.call('DELETE', '/api/flows/caller');
    expect((await other.call('POST', '/api/flows/caller/runs', {})).status).toBe(404);

    await one.publish('job', giving(2));
    await eventually(() => expect(other.services.flows.get('job')?.version).toBe(2));
  });

  test('changes that cross neither undo each other nor leave a broken flow', async () => {
    const [one, other] = await twoServers();
    for (let round = 0; round < 4; round++) {
      const [sub, caller] = [`sub${round}`, `caller${round}`];
      await one.publish(sub, giving(0));
      await Promise.all([
        one.publish(sub, giving(1)),
        other.call('POST', `/api/flows/${sub}/deactivate`),
        other.call('PUT', `/api/flows/${sub}/tags`, { tags: ['kept'] }),
      ]);
      const { body } = await one.call('GET', `/api/flows/${sub}`);
      expect(body).toMatchObject({ version: 2, isActive: false, tags: ['kept'] });

      const [refusal, deleted] = await Promise.all([
        one.publish(caller, calling(sub)).catch(({ message }) => message),
        other.call('DELETE', `/api/flows/${sub}`),
      ]);
      const outcomes = [
        [undefined, 409],
        [expect.stringContaining(sub), 204],
      ];
      expect(outcomes).toContainEqual([refusal, deleted.status]);
    }
  });

  test('servers that start together on one folder publish one version', async () => {
    const flows = temporaryFolder();
    writeFileSync(join(flows, 'job.flow.json'), JSON.stringify({ version: 1, ...giving(1) }));
    for (const server of await twoServers({ flows })) {
      expect((await server.call('GET', '/api/flows/job/versions')).body.versions).toHaveLength(1);
      expect(server.services.flows.get('job')?.version).toBe(1);
    }
  });
});
