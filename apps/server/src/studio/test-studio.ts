import { testServer } from '../test-server.ts';

/** A server with an empty draft called `job`. */
export async function testStudio(settings?: Parameters<typeof testServer>[0]) {
  const server = await testServer(settings);
  await server.call('POST', '/api/flows', { id: 'job' });

  async function samples(blocks: object, block: string, { flow = {}, ...more }: Asking = {}) {
    const document = { version: 1, blocks, ...flow };
    const reply = await server.call('POST', '/api/flows/job/samples', { document, block, ...more });
    if (reply.status !== 200) throw new Error(`Could not take samples: ${reply.text}`);
    return reply.body;
  }

  function pin(node: string, records: unknown[]) {
    return server.call('PUT', `/api/flows/job/pins/${node}`, { records });
  }

  async function saveDraft(document: object) {
    const { revision } = (await server.call('GET', '/api/flows/job')).body;
    return server.call('PUT', '/api/flows/job/draft', { revision, document });
  }

  return { ...server, samples, pin, saveDraft };
}

interface Asking {
  /** The rest of the document. */
  flow?: object;
  inputs?: object;
  records?: number;
  fresh?: boolean;
}

export function rows(given: unknown, more: object = {}) {
  return { type: 'records', with: { rows: given }, ...more };
}

export function numbered(count: number) {
  return Array.from({ length: count }, (_, at) => ({ id: at + 1 }));
}

export function mapping(from: unknown, value: string, more: object = {}) {
  return { type: 'map', from, with: { value }, ...more };
}

export function recordsIn(samples: { in: { record: unknown }[] }): unknown[] {
  return samples.in.map(({ record }) => record);
}
