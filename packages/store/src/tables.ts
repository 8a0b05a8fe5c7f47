import type { CarriedFor, KeptReject, NewRun, Pointer, RunStatus } from '@millrace/kit';
import type { Generated, Kysely, Selectable } from 'kysely';
import type { CatalogTables } from './catalog/catalog-tables.ts';
import type { AccessTables } from './server/access-tables.ts';
import type { FlowTables } from './server/flow-tables.ts';
import type { PartTables } from './server/part-tables.ts';
import type { QueueTables } from './server/queue-tables.ts';
import type { ScheduleTables } from './server/schedule-tables.ts';
import type { ServerTables } from './server/server-tables.ts';
import type { WebhookTables } from './server/webhook-tables.ts';

/*
 * Columns are text, integers and doubles only, and JSON is text, so that SQLite and PostgreSQL
 * take the same queries and no number is rounded on the way.
 */

export interface RunColumns {
  id: string;
  flow: string;
  status: RunStatus | 'queued' | 'running';
  mode: NewRun['mode'];
  trigger: string;
  inputs: string;
  inputs_key: string;
  /** The process that runs it: see `Presence`. */
  holder: string;
  was_killed: number;
  may_have_written: number;
  /** While it is queued, the time at which it was. */
  started_at: string;
  ended_at: string | null;
  error: string | null;
  report: string | null;
  /** The flow's published version. Null, like all below, unless a server queued the run. */
  version: number | null;
  trigger_name: string | null;
  actor: string | null;
  /** See `RunRequest`. */
  request: string | null;
  /** The starting record. */
  record: string | null;
  /** What its `respond` block answered. */
  reply: string | null;
  /** For a retry: the first run of its line. */
  origin_id: string | null;
  queued_at: string | null;
  /** It does not start before this, in Unix milliseconds. */
  due_at: number | null;
  /** How many calls it has gathered, in `batched_calls`. */
  batch_size: number | null;
  batch_bytes: number | null;
  /** How often a worker has taken it. */
  tries: Generated<number>;
  /** It has ended, and its notices and the flows that follow it are not yet queued. */
  needs_follow_up: Generated<number>;
  /** See `RunEnding`. Null for a direct call, whose short report gives it. */
  records: number | null;
  /** Used, like all below, only in a shared store: see `SharedQueue`. */
  cancel_asked: Generated<number>;
  /** How often a process died with this run alone in it. Null if it was in none that died. */
  losses: number | null;
  /** How often its job was taken from a worker that has not been heard from since. */
  stalls: Generated<number>;
  rests_until: number | null;
  rests_behind: string | null;
}

export type RunRow = Selectable<RunColumns>;

export interface PointerRow {
  id: string;
  flow: string;
  block: string;
  sync_key: string;
  scope: string;
  kind: Pointer['kind'];
  value: string;
  floor: number | null;
  ceiling: number | null;
  wiring: string | null;
  updated_at: string;
}

export interface DeliveryRow {
  pointer_id: string;
  key: string;
  hash: string;
  position: number | null;
}

/** A segment is the work between two checkpoints. */
interface InSegment {
  attempt_id: string;
  segment: number;
}

export interface RejectRow extends InSegment {
  id: string;
  /** Sorts rejects in the order in which they were met. */
  sequence: string;
  run_id: string;
  flow: string;
  inputs_key: string;
  block: string;
  status: KeptReject['status'];
  place: string | null;
  cause: string;
  record: string;
  surroundings: string;
  identity: string;
  pointer_id: string | null;
  source_key: string | null;
  position: number | null;
  /** The attempt that has replayed it, but not yet committed. */
  replayed_by: string | null;
  created_at: string;
}

export interface AttemptRow {
  id: string;
  run_id: string;
  flow: string;
  inputs_key: string;
  stage: string;
  directory: string;
  locks: string;
  leftovers: string;
  segment: number;
  checkpoint: string | null;
  intent: string | null;
  /** Its process died, and no run has taken it up since. */
  was_killed: number;
  updated_at: string;
  /** Where it was staged. Null, like all below, unless that was in a shared store. */
  machine: string | null;
  /** The name of its folder there, if it has one. */
  folder: string | null;
  /** Set once all the files that this needs are in `carried_chunks`. */
  carried_for: CarriedFor | null;
}

export interface Tables
  extends QueueTables,
    FlowTables,
    PartTables,
    CatalogTables,
    AccessTables,
    ScheduleTables,
    ServerTables,
    WebhookTables {
  schema_version: { version: number };
  runs: RunColumns;
  run_counts: Pick<RunRow, 'flow' | 'status' | 'trigger'> & { count: number };
  locks: { name: string; run_id: string };
  attempts: AttemptRow;
  /** Pieces of an attempt's files, as gzip in base64. A name that ends in `/` is a folder. */
  carried_chunks: { attempt_id: string; position: number; name: string; content: string };
  pointers: PointerRow;
  staged_pointers: PointerRow & InSegment;
  deliveries: DeliveryRow;
  staged_deliveries: DeliveryRow & InSegment & { subject: string };
  owed_full_runs: { flow: string; block: string; sync_key: string };
  committed_stages: {
    flow: string;
    inputs_key: string;
    stage: string;
    state: string;
    committed_at: string;
  };
  block_state: { key: string; value: string };
  rejects: RejectRow;
  /** Records that stand for a block or a trigger in an editor's samples, as a JSON list. */
  pins: { flow: string; node: string; bytes: number; records: string };
  connections: { name: string; type: string; sealed: string; updated_at: string };
  /** `holder` is the process that is changing it: see `Presence`. */
  connection_kept: { owner: string; sealed: string | null; holder: string | null };
  connection_times: { owner: string; purpose: string; ends_at: number };
}

export type Database = Kysely<Tables>;
