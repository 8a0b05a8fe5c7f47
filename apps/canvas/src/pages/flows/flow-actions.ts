import { call } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { confirm } from '../../ui/confirm.tsx';
import type { FlowSummary } from './flow-list.ts';

export async function draftText(id: string): Promise<string> {
  const { flows } = await call('GET /api/export', { query: { flows: id } });
  const [flow] = flows;
  if (!flow) throw new Error(`There is no flow "${id}".`);
  return flow.text;
}

/** Gives a function that asks first. */
export function useDeleteFlow(
  { id, name }: Pick<FlowSummary, 'id' | 'name'>,
  beforeDeleting?: () => void,
) {
  const deletion = useAction(() => call('DELETE /api/flows/:flow', { params: { flow: id } }), {
    refreshes: ['GET /api/flows'],
    done: `Deleted “${name}”.`,
  });

  return async () => {
    const isSure = await confirm({
      title: `Delete “${name}”?`,
      text: 'Its draft, tags and webhook secrets are removed, its triggers stop and its queued runs are cancelled. Its history, versions and pointers stay under its id.',
      action: 'Delete',
      isDangerous: true,
    });
    if (!isSure) return;
    beforeDeleting?.();
    deletion.mutate();
  };
}
