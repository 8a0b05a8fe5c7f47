import type { Problem } from '@millrace/flow';
import type { Caller } from '../access/caller.ts';
import { ApiError } from '../api/api-error.ts';
import type { Examined } from './examine.ts';
import {
  BY_FORMULA,
  connectionsNamedBy,
  connectionsNotifiedBy,
  flowsFollowedBy,
  type Need,
  pointerOwnersNamedBy,
} from './needs.ts';

/*
 * A run acts for nobody in particular, so whoever decides what it does must be allowed all that
 * it can reach.
 */

/** A flow's mistakes, unless they could quote a flow that the caller may not see. */
export function problemsShownTo(caller: Caller, { calls, problems }: Examined): Problem[] {
  if (problems.length === 0 || unseen(caller, calls, 'calls').length === 0) return [...problems];
  return [{ message: 'It has mistakes, and calls a flow to which you have no access.' }];
}

/** Flows, for a message. */
export function namesShownTo(caller: Caller, ids: readonly string[]): string {
  const nameOf = (id: string) =>
    caller.mayOnFlow(id, 'viewer') ? `"${id}"` : 'a flow that you cannot see';
  return [...new Set(ids.map(nameOf))].join(', ');
}

/** Comes before any reply with a flow's mistakes, as those quote the flows that it calls. */
export function requireAuthority(caller: Caller, flow: Examined): void {
  const followed = flow.checked ? flowsFollowedBy(flow.checked) : [];
  const reasons = [
    ...unseen(caller, flow.calls, 'calls'),
    ...unseen(caller, followed, 'follows'),
    ...beyondReach(caller, flow),
  ];
  if (reasons.length > 0) {
    throw new ApiError(403, reasons.map((reason) => `Flow "${flow.id}": ${reason}`).join('\n'));
  }
}

/** A sub-flow gets its caller's records and feeds its blocks, so it steers the caller too. */
export function requireAuthorityOverCaller(caller: Caller, calling: Examined): void {
  const reasons = beyondReach(caller, calling);
  if (reasons.length === 0) return;
  throw new ApiError(
    403,
    caller.mayOnFlow(calling.id, 'viewer')
      ? `This would also change "${calling.id}", which calls it. There, ${reasons.join(' ')}`
      : 'This would also change a flow that calls it, which uses more than you may.',
  );
}

function unseen(caller: Caller, ids: Iterable<string>, verb: string): string[] {
  return [...ids]
    .filter((id) => !caller.mayOnFlow(id, 'viewer'))
    .map((id) => `it ${verb} "${id}", to which you have no access.`);
}

function beyondReach(caller: Caller, { checked }: Examined): string[] {
  if (!checked || caller.role === 'admin') return [];

  function ofConnection({ block, name }: Need): string[] {
    if (name === BY_FORMULA) {
      return [`block "${block}" names its connection by a formula, which takes an admin.`];
    }
    if (caller.mayOnConnection(name, 'use')) return [];
    return [`block "${block}" names the connection "${name}", which you may not use.`];
  }

  function ofPointers({ block, name }: Need): string[] {
    if (name === BY_FORMULA) {
      return [
        `block "${block}" names the flow of its pointers by a formula, which takes an admin.`,
      ];
    }
    if (caller.mayOnFlow(name, 'operator')) return [];
    return [`block "${block}" reaches the pointers of "${name}", which you may not operate.`];
  }

  const ofNotices = connectionsNotifiedBy(checked)
    .filter((name) => !caller.mayOnConnection(name, 'use'))
    .map((name) => `its notices name the connection "${name}", which you may not use.`);

  return [
    ...ofNotices,
    ...connectionsNamedBy(checked).flatMap(ofConnection),
    ...pointerOwnersNamedBy(checked).flatMap(ofPointers),
  ];
}
