import { call } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { confirm } from '../../ui/confirm.tsx';
import { downloadFlow } from './download-flow.ts';
import type { FlowSummary } from './flow-list.ts';

export async function draftText(id: string): Promise<string> {
  const { flows } = await call('GET /api/export', { query: { flows: id } });
  const [flow] = flows;
  if (!flow) throw new Error(`There is no flow "${id}".`);
  return flow.text;
}

/** What can be done to a flow as a whole, from the list or from its settings. */
export function useFlowActions(
  { id, name }: Pick<FlowSummary, 'id' | 'name'>,
  beforeDeleting?: () => void,
) {
  const params = { flow: id };
  const activation = useAction(
    (isActive: boolean) =>
      call(`POST /api/flows/:flow/${isActive ? 'activate' : 'deactivate'}`, { params }),
    { refreshes: ['GET /api/flows'] },
  );
  const download = useAction(async () => downloadFlow(id, await draftText(id)));
  const deletion = useAction(() => call('DELETE /api/flows/:flow', { params }), {
    refreshes: ['GET /api/flows'],
    done: `Deleted “${name}”.`,
  });

  async function askToDelete(): Promise<void> {
    const isSure = await confirm({
      title: `Delete “${name}”?`,
      text: 'Its draft, tags and webhook secrets are removed, its triggers stop and its queued runs are cancelled. Its history, versions and pointers stay under its id.',
      action: 'Delete',
      isDangerous: true,
    });
    if (!isSure) return;
    beforeDeleting?.();
    deletion.mutate();
  }

  return { activation, download, askToDelete };
}
