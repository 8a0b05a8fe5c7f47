import type { LogLevel } from '@millrace/kit';

export interface RunLogRow {
  run_id: string;
  /** From 1. */
  line: number;
  logged_at: string;
  stage: string;
  block: string;
  level: LogLevel;
  message: string;
}

export interface QueueTables {
  /** The stages that a server's run, or a retry of it, has committed. */
  run_stages: { origin_id: string; stage: string; state: string; committed_at: string };
  run_logs: RunLogRow;
  /** One row, in a shared store: when some process is next to sweep the queue. */
  queue_sweep: { id: number; due_at: number };
  /** The starting records of a run that gathers calls. Its retries read them too. */
  batched_calls: {
    run_id: string;
    position: number;
    record: string;
    /** Kept only in a shared store, where the answer to a commit can be lost. */
    call_id: string | null;
  };
  /** `run_id` is the latest run for the event. */
  webhook_events: {
    flow: string;
    trigger_name: string;
    event_id: string;
    run_id: string;
    received_at: string;
  };
}
