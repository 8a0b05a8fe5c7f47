import type { testServer } from '../test-server.ts';

type TestServer = Awaited<ReturnType<typeof testServer>>;

export function saying(message: string) {
  return { version: 1, blocks: { say: { type: 'log', with: { message } } } };
}

export function calling(flow: string, inputs = {}) {
  return { version: 1, blocks: { sub: { type: 'flow.call', with: { flow, inputs } } } };
}

export function withBlock(type: string, settings: object) {
  return { version: 1, blocks: { it: { type, with: settings } } };
}

export function importAs(
  { call }: Pick<TestServer, 'call'>,
  documents: Record<string, object>,
  options: object = { publish: true, force: true },
) {
  const flows = Object.entries(documents).map(([id, document]) => ({ id, document }));
  return call('POST', '/api/import', { flows, ...options });
}

/** Publishes the document and runs it to its end. */
export async function runOn(server: TestServer, document: object, id = 'tried') {
  await server.publish(id, document);
  const started = await server.call('POST', `/api/flows/${id}/runs`, {});
  if (!started.body.id) throw new Error(`Could not start "${id}": ${started.text}`);
  return server.ended(started.body.id);
}
