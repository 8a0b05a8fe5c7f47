import { reachable } from '@millrace/flow';
import { type Fields, isFields } from '@millrace/values';
import { nodeOf } from '../../document/nodes.ts';
import { valueAt } from '../../document/paths.ts';
import { type Wire, wiresOf } from '../../document/wires.ts';
import { isOrder, wireId, wiresBy } from './wiring.ts';

/** Says why a wire cannot be added to this flow, and gives nothing if it can. */
export function wireJudge(document: Fields): (wire: Wire) => string | undefined {
  const wires = wiresOf(document);
  const ids = new Set(wires.map(wireId));
  const { downstreamOf, stageOf, notEarlierThan } = pathsAlong(wires);

  return (wire) => {
    const { from, to } = wire;
    for (const end of [from, to]) {
      const { kind, path } = nodeOf(end);
      if (kind === 'trigger') return 'A trigger takes no wires. It starts the whole flow.';
      if (kind === 'note') return 'A note takes no wires.';
      if (!isFields(valueAt(document, path))) return `"${end}" is not a block.`;
    }
    if (from === to) return 'A block cannot be wired to itself.';
    if (ids.has(wireId(wire))) return 'That wire is already there.';

    const sharesStage = stageOf(from).has(to);
    if (wire.input === 'in') {
      if (sharesStage && downstreamOf(to).has(from)) {
        return 'That would make a cycle. To go round again, use a Repeat block.';
      }
      if (sharesStage || !(notEarlierThan(from).has(to) || notEarlierThan(to).has(from))) {
        return undefined;
      }
      return 'One of these waits for the other to finish, so records cannot pass between them.';
    }
    if (sharesStage) {
      return isOrder(wire)
        ? 'These are in the same stage and run together, so one cannot wait for the other.'
        : 'A table is read whole first, so it needs a source outside this stage.';
    }
    return notEarlierThan(to).has(from)
      ? `That would make a cycle: "${from}" already waits for "${to}".`
      : undefined;
  };
}

/** Each set includes the block that it starts from. */
export function pathsAlong(wires: readonly Wire[]) {
  const records = wires.filter((wire) => wire.input === 'in');
  const [recordsOut, recordsIn] = [wiresBy(records, 'from'), wiresBy(records, 'to')];
  const allOut = wiresBy(wires, 'from');
  const feeders = (id: string) => recordsIn.get(id)?.map((wire) => wire.from) ?? [];
  const fed = (id: string) => recordsOut.get(id)?.map((wire) => wire.to) ?? [];
  const followers = (id: string) => allOut.get(id)?.map((wire) => wire.to) ?? [];
  return {
    downstreamOf: (id: string) => reachable([id], followers),
    stageOf: (id: string) => reachable([id], (each) => [...feeders(each), ...fed(each)]),
    /** Its own stage, and every stage that waits for that. */
    notEarlierThan: (id: string) =>
      reachable([id], (each) => [...feeders(each), ...followers(each)]),
  };
}
