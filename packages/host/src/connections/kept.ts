/*
 * What a connection keeps between runs: its tokens as `value`, a digest of the `credentials` that
 * they descend from, the `destination` that they were granted for, and as `refused` a digest of
 * credentials that the service no longer takes.
 */
import { createHash } from 'node:crypto';
import {
  entriesOf,
  type Fields,
  isFields,
  SignInError,
  stringifyJson,
  type Value,
} from '@millrace/kit';
import type { SqlStore } from '@millrace/store';
import { type Definition, secretsOf } from './definition.ts';
import { destinationChanges, destinationOf } from './destination.ts';
import type { FoundConnection } from './find.ts';

/** Does the work of a connection's `updateKept`, and notes whether it must be signed in to again. */
export async function updateKept(
  store: SqlStore,
  { name, owner, definition }: FoundConnection,
  signal: AbortSignal,
  change: (kept: Value | undefined) => Promise<Value>,
): Promise<Value> {
  const credentials = credentialsOf(definition);
  const destination = destinationOf(definition);
  let refusal: SignInError | undefined;
  let value: Value = null;

  async function changeRecord(stored: Value | undefined): Promise<Fields> {
    const record = isFields(stored) ? stored : {};
    const isOwn = record.credentials === credentials && !isForElsewhere(record, definition);
    const before = isOwn ? record.value : undefined;
    try {
      value = await change(before);
    } catch (error) {
      if (!(error instanceof SignInError)) throw error;
      refusal = error;
      return { ...record, refused: credentials };
    }
    // Only a new grant shows that the service takes the credentials again.
    const isUnchanged = before !== undefined && digestOf(before) === digestOf(value);
    return isUnchanged ? { ...record, destination } : { credentials, destination, value };
  }

  await store.connections.kept.update({ name, owner, signal, change: changeRecord });
  if (refusal) throw refusal;
  return value;
}

/**
 * To know a spent refresh token is not to know its successor, which must not follow it to another
 * address. A record from before destinations were kept gains one when it is next used.
 */
function isForElsewhere({ destination }: Fields, definition: Definition): boolean {
  return isFields(destination) && destinationChanges(destination, definition).length > 0;
}

/** Whether the service refused these credentials when it was last asked for a token. */
export async function wasRefused(store: SqlStore, found: FoundConnection): Promise<boolean> {
  const record = await store.connections.kept.read(found);
  return isFields(record) && record.refused === credentialsOf(found.definition);
}

/** Drops its tokens and any refusal, as a service may give the same refresh token a second time. */
export async function forgetKept(store: SqlStore, { name, owner }: FoundConnection): Promise<void> {
  const { signal } = new AbortController();
  await store.connections.kept.update({ name, owner, signal, change: async () => null });
}

/**
 * What kept tokens descend from. A refresh token stands alone: once it has been rotated it is
 * spent, so its successor must outlive a change of the client's secret.
 */
function credentialsOf(definition: Definition): string {
  const { type, settings } = definition;
  return digestOf([type.type, settings.refreshToken ?? secretsOf(definition)]);
}

/** Differs once any setting does. */
export function revisionOf({ settings }: Definition): string {
  return digestOf(settings);
}

function digestOf(value: Value): string {
  const ordered = isFields(value) ? entriesOf(value).sort(([a], [b]) => (a < b ? -1 : 1)) : value;
  return createHash('sha256').update(stringifyJson(ordered)).digest('base64');
}
