import { sql } from 'kysely';
import { inChunks } from '../rows.ts';
import type { Database } from '../tables.ts';
import type { Acceptance, Hook, IncomingCall } from './calls.ts';
import type { QueueTables } from './queue-tables.ts';

/** A run holds its starting records in memory, so this fills a batch whatever its count. */
const MOST_BYTES = 32 * 2 ** 20;

interface Batch {
  id: string;
  version: number;
  size: number;
  bytes: number;
  /** Null once it is full. */
  dueAt: number | null;
}

/** The runs that are gathering calls, within one transaction. */
export class OpenBatches {
  readonly #byHook = new Map<string, Batch | undefined>();
  readonly #changed = new Set<Batch>();
  readonly #calls: QueueTables['batched_calls'][] = [];

  constructor(
    private readonly transaction: Database,
    private readonly time: number,
    private readonly keepsCallIds: boolean,
  ) {}

  /** Gives nothing if the call's webhook has no batch with room. */
  async join(call: IncomingCall): Promise<Acceptance | undefined> {
    const key = keyOf(call.hook);
    if (!this.#byHook.has(key)) this.#byHook.set(key, await this.#find(call.hook));
    const batch = this.#byHook.get(key);
    if (!batch || batch.dueAt === null) return undefined;
    this.#add(call, batch);
    return { as: batch.dueAt === null ? 'queued' : 'gathered', runId: batch.id };
  }

  /** Makes a batch of the run that has just been queued under the call's id. */
  open(call: IncomingCall, { seconds }: { seconds: number }): void {
    const dueAt = this.time + seconds * 1000;
    const batch = { id: call.id, version: call.hook.version, size: 0, bytes: 0, dueAt };
    this.#byHook.set(keyOf(call.hook), batch);
    this.#add(call, batch);
  }

  /** The run that has gathered the call, if one has. */
  async holderOf({ id }: IncomingCall): Promise<string | undefined> {
    if (!this.keepsCallIds) return undefined;
    const query = this.transaction.selectFrom('batched_calls').select('run_id');
    return (await query.where('call_id', '=', id).executeTakeFirst())?.run_id;
  }

  async save(): Promise<void> {
    for (const chunk of inChunks(this.#calls)) {
      await this.transaction.insertInto('batched_calls').values(chunk).execute();
    }
    for (const { id, version, size, bytes, dueAt } of this.#changed) {
      await this.transaction
        .updateTable('runs')
        .set({ version, batch_size: size, batch_bytes: bytes, due_at: dueAt })
        .where('id', '=', id)
        .execute();
    }
  }

  #add({ id, hook, record }: IncomingCall, batch: Batch): void {
    const call_id = this.keepsCallIds ? id : null;
    this.#calls.push({ run_id: batch.id, position: batch.size++, record, call_id });
    batch.bytes += record.length;
    batch.version = hook.version;
    if (batch.size >= (hook.batch?.count ?? 1) || batch.bytes >= MOST_BYTES) batch.dueAt = null;
    this.#changed.add(batch);
  }

  #find({ flow, triggerName }: Hook): Promise<Batch | undefined> {
    return this.transaction
      .selectFrom('runs')
      .select(['id', 'version', 'batch_size as size', 'batch_bytes as bytes', 'due_at as dueAt'])
      .where('flow', '=', flow)
      .where('trigger_name', '=', triggerName)
      .where('due_at', 'is not', null)
      .where('status', '=', sql.lit('queued'))
      .$narrowType<{ version: number; size: number; bytes: number }>()
      .executeTakeFirst();
  }
}

function keyOf({ flow, triggerName }: Hook): string {
  return `${flow}/${triggerName}`;
}
