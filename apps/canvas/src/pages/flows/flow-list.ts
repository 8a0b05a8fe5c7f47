import type { ReplyOf } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';

export type FlowSummary = ReplyOf<'GET /api/flows'>['flows'][number];

export function useFlows() {
  return useApi('GET /api/flows', {});
}

/** From the list, which live events keep fresh. Undefined until that has loaded. */
export function useFlowSummary(flowId: string): FlowSummary | undefined {
  return useFlows().data?.flows.find(({ id }) => id === flowId);
}

/** Whether the routes that describe the published version will answer. */
export function isRunnable({
  version,
  isBroken,
}: Pick<FlowSummary, 'version' | 'isBroken'>): boolean {
  return version !== null && !isBroken;
}

export function flowPath(id: string, tab?: string): string {
  return `/flows/${encodeURIComponent(id)}${tab ? `/${tab}` : ''}`;
}

/** Each word must be somewhere in the flow's name, id, description or tags. */
export function matchesSearch(flow: FlowSummary, search = ''): boolean {
  const text = [flow.name, flow.id, flow.description, ...flow.tags].join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
