import type { FlowTrigger } from '@millrace/flow';
import type { PublishedFlow, PublishedFlows } from '../flows/published-flows.ts';

export interface Follower {
  flow: PublishedFlow;
  triggerName: string;
  trigger: FlowTrigger;
}

/** The triggers that fire when a run of this flow ends in this way. */
export function followersOf(flows: PublishedFlows, id: string, on: FlowTrigger['on']): Follower[] {
  const followers: Follower[] = [];
  for (const flow of flows.all()) {
    if (!flow.isActive) continue;
    for (const [triggerName, trigger] of flow.checked.document.triggers) {
      if (trigger.type !== 'flow' || trigger.disabled) continue;
      if (trigger.flow === id && trigger.on === on) followers.push({ flow, triggerName, trigger });
    }
  }
  return followers;
}

/** Whether anything can come of a run that succeeds: a notice, or another flow's run. */
export function isFollowed(flows: PublishedFlows, id: string): boolean {
  const hasNotices = flows.get(id)?.checked.document.notices !== undefined;
  return hasNotices || followersOf(flows, id, 'success').length > 0;
}
