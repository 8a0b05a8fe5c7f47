import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { flowIdOf } from '@millrace/engine';
import { WrongCall } from '@millrace/host';
import { suggest } from '@millrace/kit';
import { FLOW_SUFFIX, readFlowFile } from '@millrace/server/flows/flow-files';
import type { PullFlags } from '../commands/push-pull.ts';
import { EXIT } from '../exit-codes.ts';
import { printable } from '../terminal.ts';
import { type Draft, Remote } from './remote.ts';
import { replaceFile } from './replace-file.ts';
import { reportConflicts, reportRefusal } from './report.ts';
import { isSameText, SyncRecord } from './sync-record.ts';

const OUTCOMES = {
  same: 'unchanged',
  take: 'written',
  keep: 'kept, as it has edits that are not pushed',
  conflict: "it has edits that are not pushed, and the server's draft has others.",
};

type Step = keyof typeof OUTCOMES;

export function pull(names: readonly string[], flags: PullFlags): Promise<number> {
  return pullDrafts(names, flags).catch(reportRefusal);
}

async function pullDrafts(
  names: readonly string[],
  { server, dir, force = false }: PullFlags,
): Promise<number> {
  const remote = new Remote(server);
  const record = await SyncRecord.open(dir, remote.url);
  const plans: (Draft & { path: string; step: Step })[] = [];
  for (const draft of chosen(names, await remote.drafts())) {
    const path = join(dir, draft.id + FLOW_SUFFIX);
    const local = existsSync(path) ? (await readFlowFile(path)).text : undefined;
    plans.push({ ...draft, path, step: stepFor(draft, local, record, force) });
  }
  const lineOf = ({ path, step }: { path: string; step: Step }) => `${path}: ${OUTCOMES[step]}`;

  const conflicts = plans.filter(({ step }) => step === 'conflict').map(lineOf);
  if (conflicts.length > 0) {
    const advice = 'Nothing was pulled. Compare by pulling into another --dir, or use --force.';
    return reportConflicts(conflicts, advice);
  }
  for (const plan of plans) {
    if (plan.step === 'take') await replaceFile(plan.path, plan.text);
    record.agree(plan.id, plan.text);
    console.log(printable(lineOf(plan)));
  }
  if (plans.length === 0) console.log('The server has no flows that you may view.');
  await record.save();
  return EXIT.done;
}

function chosen(names: readonly string[], drafts: ReadonlyMap<string, Draft>): Draft[] {
  if (names.length === 0) return [...drafts.values()];
  return [...new Set(names.map(flowIdOf))].map((id) => {
    const draft = drafts.get(id);
    if (draft) return draft;
    throw new WrongCall(`The server has no flow "${id}".${suggest(id, drafts.keys())}`);
  });
}

function stepFor(
  { id, text }: Draft,
  local: string | undefined,
  record: SyncRecord,
  force: boolean,
): Step {
  if (local === undefined) return 'take';
  if (isSameText(local, text)) return 'same';
  if (force || record.isAgreed(id, local)) return 'take';
  return record.isAgreed(id, text) ? 'keep' : 'conflict';
}
