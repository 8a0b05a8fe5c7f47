import type { Fields, Value } from '@millrace/kit';
import type { WorkerStatus } from '../cluster/fleet.ts';
import type { RunProgress } from '../events.ts';
import type { Part } from '../services.ts';

/** A flow's document, and those of the flows that it calls, as JSON by id. */
export type FlowTexts = Record<string, string>;

export interface PreviewRequest {
  flow: string;
  texts: FlowTexts;
  inputs: Fields;
  record: Value;
  /** The most that a source gives. */
  records: number;
  stage?: string | undefined;
  /** Aborting it cancels the preview. */
  signal?: AbortSignal;
}

export interface RunnerFigures {
  workers: number;
  running: number;
  /** Workers that died, or were stopped as stuck, since the start. */
  workersLost: number;
}

/** Runs what is queued, in worker processes. It wakes on a `run` event. */
export interface Runner extends Part {
  /** False if the run has ended, or another process has it. One that is running ends soon. */
  cancel(id: string): Promise<boolean>;
  /** Cancels every run of the flow that is waiting. */
  cancelQueue(flow: string): Promise<void>;
  /** Gives a `RunResult`, with `logs`. Throws a `FlowError` if the flow or the inputs are wrong. */
  preview(request: PreviewRequest): Promise<Value>;
  progressOf(id: string): RunProgress['blocks'] | undefined;
  /** Of this process alone. */
  figures(): RunnerFigures;
  /** Every live process that takes runs. With the embedded store, that is this server alone. */
  fleet(): Promise<WorkerStatus[]>;
}
