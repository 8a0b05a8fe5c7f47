import { reachable } from '@millrace/flow';
import { Footprint } from './footprint.ts';
import type { Link, Step } from './steps/step.ts';

/*
 * A flow means what one record at a time, depth first, would give. The engine moves batches, and
 * this module finds the places where that could be told apart.
 */

/** How a step hands a batch to several wires. */
export type Routing =
  /** The branches have nothing in common: each gets its whole share. */
  | { way: 'apart' }
  /** They only meet again: each gets its whole share, and `joins` sort what arrives. */
  | { way: 'merge'; joins: Step[] }
  /** Records go in order: in runs of one port, or singly on the ports in `clashing`. */
  | { way: 'inTurn'; clashing: ReadonlySet<string> };

export function planRouting(links: readonly Link[]): Routing {
  if (!branchesClash(links.map((link) => [link]))) return { way: 'apart' };
  const joins = mergeableJoins(links);
  if (joins) return { way: 'merge', joins };
  const isClashing = (port: string) =>
    branchesClash(links.filter((link) => link.port === port).map((link) => [link]));
  return { way: 'inTurn', clashing: new Set(links.map(({ port }) => port).filter(isClashing)) };
}

/** Whether any two of these groups of wires lead to a shared block, or to blocks that clash. */
export function branchesClash(branches: readonly (readonly Link[])[]): boolean {
  return branches.length > 1 && groupsClash(branches.map(downstreamOf));
}

/** Whether a step must see each record all the way downstream before it takes the next. */
export function needsSingleRecords(step: Step): boolean {
  const { footprint: own, later } = step;
  const leavesMark = own.hasEffect || own.writes.size > 0;
  if (!leavesMark && !own.hasState && own.reads.size === 0) return false;
  return (
    own.sharesVariableWith(later) ||
    (own.changesInTurn && !later.isConcurrent) ||
    (leavesMark && step.canClose) ||
    ((leavesMark || own.hasState) && later.stops) ||
    (own.hasEffect && later.fails)
  );
}

function downstreamOf(links: readonly Link[]): Set<Step> {
  const targets = (from: readonly Link[]) => from.map((link) => link.target);
  return reachable(targets(links), (step) => targets(step.links));
}

function groupsClash(groups: readonly ReadonlySet<Step>[]): boolean {
  if (sharedSteps(groups).size > 0) return true;
  const footprints = groups.map((group) => Footprint.ofAll(group));
  return footprints.some((one, at) => footprints.slice(at + 1).some((two) => one.clashesWith(two)));
}

function sharedSteps(groups: readonly ReadonlySet<Step>[]): Set<Step> {
  const seen = new Set<Step>();
  const shared = new Set<Step>();
  for (const group of groups) for (const step of group) (seen.has(step) ? shared : seen).add(step);
  return shared;
}

/** The steps where the branches meet, if holding a batch there until all have run is harmless. */
function mergeableJoins(links: readonly Link[]): Step[] | undefined {
  const branches = links.map((link) => downstreamOf([link]));
  const shared = sharedSteps(branches);
  const ownParts = branches.map((branch) => new Set([...branch].filter((s) => !shared.has(s))));
  const ownSteps = ownParts.flatMap((part) => [...part]);

  const entering = [...links, ...ownSteps.flatMap((step) => step.links)];
  const joins = [...new Set(entering.map((link) => link.target))].filter((s) => shared.has(s));
  // A source or a loop may turn one batch into any number of records, which cannot be held.
  const leadsToJoin = (step: Step) => [...downstreamOf(step.links)].some((s) => shared.has(s));
  if (ownSteps.some((step) => step.multiplies && leadsToJoin(step))) return undefined;
  const beyond = Footprint.ofAll(shared);
  if (beyond.hasLimit || beyond.stops) return undefined;

  const joinParts = joins.map((join) => new Set([join, ...downstreamOf(join.links)]));
  return groupsClash([...ownParts, ...joinParts]) ? undefined : joins;
}
