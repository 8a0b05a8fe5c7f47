/* What blocks stage and snapshot may name files in the attempt's folder, by absolute paths. */
import { join } from 'node:path';
import {
  type AbandonedAttempt,
  entriesOf,
  fieldsFrom,
  type Intent,
  isFields,
  type Store,
  type Value,
} from '@millrace/kit';

/** Before an intent is recorded: puts the files that it names where any machine can get them. */
export async function carryFilesOf(intent: Intent, attemptId: string, store: Store): Promise<void> {
  if (!store.carrier) return;
  const named = new Set<string>();
  for (const { staged } of intent.outputs) {
    withPaths(staged, attemptId, (name) => {
      named.add(name);
      return name;
    });
  }
  const isInOther = (name: string) =>
    [...named].some((other) => other !== name && (other === '.' || name.startsWith(`${other}/`)));
  const names = [...named].filter((name) => !isInOther(name));
  if (names.length > 0) await store.carrier.carry(attemptId, 'intent', names);
}

/** Gives a claimed attempt's intent, with its files in this try's folder. */
export async function bringIntent(
  intent: Intent,
  attemptId: string,
  store: Store,
): Promise<Intent> {
  if (!store.carrier) return intent;
  await store.carrier.bring(attemptId, 'intent');
  const outputs = intent.outputs.map((output) => ({
    ...output,
    staged: relocated(output.staged, attemptId, store),
  }));
  return { ...intent, outputs };
}

/** Likewise for its checkpoint. Gives nothing if the files cannot be had. */
export async function bringCheckpoint(
  attempt: AbandonedAttempt,
  store: Store,
): Promise<AbandonedAttempt | undefined> {
  if (!store.carrier) return attempt;
  if (!(await store.carrier.bring(attempt.id, 'checkpoint'))) return undefined;
  return { ...attempt, checkpoint: relocated(attempt.checkpoint ?? null, attempt.id, store) };
}

function relocated(value: Value, attemptId: string, store: Store): Value {
  return withPaths(value, attemptId, (name) => join(store.folderOf(attemptId), name));
}

/** Replaces each path into a folder of the attempt. `change` gets its name from that folder. */
function withPaths(value: Value, attemptId: string, change: (name: string) => string): Value {
  const within = (inner: Value) => withPaths(inner, attemptId, change);
  if (Array.isArray(value)) return value.map(within);
  if (isFields(value))
    return fieldsFrom(entriesOf(value).map(([key, each]) => [key, within(each)]));
  if (typeof value !== 'string' || !value.includes(attemptId)) return value;
  const parts = value.split(/[\\/]/);
  const at = parts.findIndex(
    (part, index) => parts[index - 1] === 'staging' && part.split('~')[0] === attemptId,
  );
  if (at < 0 || parts.includes('..')) return value;
  return change(
    parts
      .slice(at + 1)
      .filter(Boolean)
      .join('/') || '.',
  );
}
