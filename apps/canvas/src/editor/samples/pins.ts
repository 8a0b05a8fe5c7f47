import { asList, messageOf, type Value } from '@millrace/values';
import { toast } from 'sonner';
import { call } from '../../api/client.ts';
import { refresh, useApi } from '../../api/queries.ts';
import type { NodeId } from '../document/nodes.ts';
import { valueAt } from '../document/paths.ts';
import { useEditor } from '../store.ts';
import { useShownSamples } from './shown-samples.ts';

const PINS = 'GET /api/flows/:flow/pins';

/** The flow's pinned samples. A change to them brings a new preview. */
export function usePins() {
  const flow = useEditor((state) => state.flowId);
  const isReadOnly = useEditor((state) => state.isReadOnly);
  const { previews } = useShownSamples();
  const { data } = useApi(PINS, { params: { flow } }, { enabled: !isReadOnly });

  function of(node: NodeId): readonly Value[] | undefined {
    const records = valueAt(data?.pins, [node]);
    return records === undefined ? undefined : asList(records);
  }

  async function put(node: NodeId, records: readonly Value[]): Promise<void> {
    const body = { records: [...records] };
    await call('PUT /api/flows/:flow/pins/:node', { params: { flow, node }, body });
    previews.refresh();
    await refresh(PINS);
  }

  async function remove(node: NodeId): Promise<void> {
    await call('DELETE /api/flows/:flow/pins/:node', { params: { flow, node } });
    previews.refresh();
    await refresh(PINS);
  }

  /** For a trigger. The server files a block's pin under its `was`, so a rename keeps that. */
  function move(from: NodeId, to: NodeId): void {
    const records = of(from);
    if (!records) return;
    put(to, records)
      .then(() => remove(from))
      .catch((error) => toast.error(`The pinned sample was not moved. ${messageOf(error)}`));
  }

  return { of, put, remove, move };
}
