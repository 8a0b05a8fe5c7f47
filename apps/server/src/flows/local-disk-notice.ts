import { allConnections, variableOf } from '@millrace/host/connections';
import { z } from '@millrace/kit';
import type { FlowServices } from './library.ts';
import { BY_FORMULA, blocksNamingLocalFiles, connectionsNamedBy } from './needs.ts';

export const noticeSchema = z
  .string()
  .optional()
  .describe('On a shared store: names the blocks of a published flow that use a local disk.');

/** No refusal, since every machine may have the same files folder mounted. */
export async function localDiskNotice(
  id: string,
  { store, flows }: Pick<FlowServices, 'store' | 'flows'>,
): Promise<string | undefined> {
  const flow = store.shared && flows.current(id)?.checked;
  if (!flow) return undefined;
  const onDisk = (await allConnections(store, process.env))
    .filter(({ type, source }) => type === 'sqlite' && source !== 'saved, overridden')
    .map(({ name }) => variableOf(name));
  const usingSqlite = connectionsNamedBy(flow)
    .filter(({ name }) => name !== BY_FORMULA && onDisk.includes(variableOf(name)))
    .map(({ block }) => block);
  const blocks = [...new Set([...blocksNamingLocalFiles(flow), ...usingSqlite])];
  if (blocks.length === 0) return undefined;
  const names = blocks.map((block) => `"${block}"`).join(', ');
  return `The local disk is used by ${names}. Any machine may run this flow, so all must have the same files folder mounted at the same path.`;
}
