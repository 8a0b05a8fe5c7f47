import { isDeepStrictEqual } from 'node:util';
import type { Database } from '@millrace/store';
import { enqueue } from '@millrace/store/server/enqueue';
import type { ScheduleRow } from '@millrace/store/server/schedule-tables';
import {
  readSchedules,
  replaceSchedules,
  reviseScheduledRun,
  type ScheduledRun,
  waitingScheduledRuns,
} from '@millrace/store/server/schedules';
import type { PublishedFlow } from '../flows/published-flows.ts';
import { newRunId } from '../runner/run-id.ts';
import { NEVER } from './chore.ts';
import { jobOf, nextTickOf, type Schedule, schedulesOf, stateOf } from './flow-schedules.ts';

/** A tick that is later than this was missed. */
const GRACE_MILLISECONDS = 60_000;

export interface Firing {
  /** The ids of runs that are new in the queue. */
  queued: string[];
  /** The ids of waiting runs that no schedule asks for any more. */
  unwanted: string[];
  nextAt: number;
}

/** Brings a flow's schedules up to `now`. */
export async function fireSchedules(
  transaction: Database,
  flow: PublishedFlow,
  now: number,
): Promise<Firing> {
  const stored = await readSchedules(transaction, flow.id);
  const waiting = await waitingScheduledRuns(transaction, flow.id);
  const schedules = schedulesOf(flow);
  const wantedJobs = new Set(schedules.filter(({ isOn }) => isOn).map(({ job }) => job));
  const unwanted = waiting.filter(({ inputs }) => !wantedJobs.has(jobOf(flow, inputs)));
  const runByJob = new Map<string, ScheduledRun>();
  // One that resumes has read its source already, so it cannot stand for a later tick.
  for (const run of waiting) if (!run.hasBegun) runByJob.set(jobOf(flow, run.inputs), run);

  const states: ScheduleRow[] = [];
  let nextAt = NEVER;
  for (const schedule of schedules) {
    const state = stateOf(flow.id, schedule, stored.get(schedule.name), now);
    const tick = latestDueTick(schedule, state, now);
    if (tick !== undefined) state.handled_until = tick;
    if (tick !== undefined && (schedule.trigger.catchUp || now - tick <= GRACE_MILLISECONDS)) {
      const run = withTick(runByJob.get(schedule.job), flow, schedule, tick);
      runByJob.set(schedule.job, run);
      state.last_tick = tick;
      state.last_run_id = run.id;
    }
    states.push(state);
    nextAt = Math.min(nextAt, nextTickOf(schedule, state) ?? NEVER);
  }

  if (!isDeepStrictEqual(new Map(states.map((state) => [state.name, state])), stored)) {
    await replaceSchedules(transaction, flow.id, states);
  }
  const queued = await saveRuns(transaction, flow.id, runByJob.values(), waiting);
  return { queued, unwanted: unwanted.map(({ id }) => id), nextAt };
}

/** For a flow that was deleted. */
export async function dropSchedules(transaction: Database, flow: string): Promise<Firing> {
  await replaceSchedules(transaction, flow, []);
  const waiting = await waitingScheduledRuns(transaction, flow);
  return { queued: [], unwanted: waiting.map(({ id }) => id), nextAt: NEVER };
}

function latestDueTick(schedule: Schedule, state: ScheduleRow, now: number): number | undefined {
  const first = nextTickOf(schedule, state);
  if (first === undefined || first > now) return undefined;
  return Math.max(first, schedule.ticks.lastUntil(now) ?? first);
}

/** A job has one waiting run. It stands for its latest full tick, or else for its latest tick. */
function withTick(
  waiting: ScheduledRun | undefined,
  { version }: PublishedFlow,
  { name, trigger: { mode }, inputs }: Schedule,
  tick: number,
): ScheduledRun {
  const scheduledFor = new Date(tick).toISOString();
  const run = { version, mode, triggerName: name, inputs, scheduledFor };
  if (!waiting) return { ...run, id: newRunId() };
  const isLater = scheduledFor > (waiting.scheduledFor ?? '');
  const replaces = mode === waiting.mode ? isLater : mode === 'full';
  return replaces ? { ...run, id: waiting.id } : waiting;
}

/** Gives the ids of those that are new. */
async function saveRuns(
  transaction: Database,
  flow: string,
  runs: Iterable<ScheduledRun>,
  waiting: readonly ScheduledRun[],
): Promise<string[]> {
  const queued: string[] = [];
  for (const run of runs) {
    const before = waiting.find(({ id }) => id === run.id);
    if (!before) {
      const { scheduledFor, ...rest } = run;
      await enqueue(transaction, { ...rest, flow, trigger: 'schedule', request: { scheduledFor } });
      queued.push(run.id);
    } else if (before !== run) await reviseScheduledRun(transaction, run);
  }
  return queued;
}
