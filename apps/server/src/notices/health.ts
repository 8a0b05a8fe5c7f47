/* Which notices a flow's runs, and the lack of them, call for. */
import { isDeepStrictEqual } from 'node:util';
import { readReport } from '@millrace/engine';
import {
  type EndedRun,
  forgetHealth,
  outcomeOf,
  readHealth,
  saveHealth,
} from '@millrace/store/server/follow-ups';
import type { HealthRow } from '@millrace/store/server/schedule-tables';
import type { PublishedFlow, PublishedFlows } from '../flows/published-flows.ts';
import { NEVER } from '../schedules/chore.ts';
import type { Round } from './round.ts';

const HOUR = 3_600_000;

function freshHealth(flow: string): HealthRow {
  return { flow, is_failing: 0, no_success_since: null, is_silence_told: 0 };
}

/** Takes runs in the order of their ends. Says whether one of them ended a silence. */
export async function tellOfRuns(
  round: Round,
  flows: PublishedFlows,
  runs: readonly EndedRun[],
): Promise<boolean> {
  const stored = await readHealth(round.transaction, [...new Set(runs.map(({ flow }) => flow))]);
  const latest = new Map(stored);
  for (const run of runs) {
    const flow = flows.get(run.flow);
    if (!flow?.checked.document.notices) continue;
    const health = latest.get(flow.id) ?? freshHealth(flow.id);
    latest.set(flow.id, await tellOfRun(round, flow, run, health));
  }
  for (const health of latest.values()) await saveIfChanged(round, health, stored);
  return [...stored.values()].some(
    ({ flow, is_silence_told }) => is_silence_told && !latest.get(flow)?.is_silence_told,
  );
}

async function tellOfRun(
  round: Round,
  flow: PublishedFlow,
  run: EndedRun,
  health: HealthRow,
): Promise<HealthRow> {
  if (run.status === 'failed') {
    const report = await reportOf(round, run);
    await round.tell(flow, (writer) => writer.failure(run, report));
    return { ...health, is_failing: 1 };
  }
  // A replay, or one stage alone, does not show that the flow works.
  const isWhole = run.trigger !== 'replay' && run.request.stage === undefined;
  if (isWhole && (health.is_failing || health.is_silence_told)) {
    await round.tell(flow, (writer) => writer.recovery(run));
  }
  if (run.status === 'warned' && flow.checked.document.notices?.warnings) {
    const report = await reportOf(round, run);
    await round.tell(flow, (writer) => writer.warning(run, report));
  }
  if (!isWhole) return health;
  const isWatched = health.no_success_since !== null;
  return { ...freshHealth(flow.id), no_success_since: isWatched ? round.now : null };
}

async function reportOf({ transaction }: Round, { id }: EndedRun) {
  const { report } = await outcomeOf(transaction, id);
  return report === null ? undefined : readReport(report);
}

/** Starts and ends watches, and tells of silences. Gives the time at which one can next be due. */
export async function tellOfSilences(round: Round, flows: PublishedFlows): Promise<number> {
  const stored = await readHealth(round.transaction);
  for (const id of stored.keys()) {
    if (!flows.get(id)?.checked.document.notices) await forgetHealth(round.transaction, id);
  }

  let nextAt = NEVER;
  for (const flow of [...flows.all()]) {
    const { notices } = flow.checked.document;
    if (!notices) continue;
    const hours = flow.isActive ? notices.noSuccessHours : undefined;
    const health = { ...(stored.get(flow.id) ?? freshHealth(flow.id)) };
    const since = health.no_success_since ?? round.now;
    health.no_success_since = hours === undefined ? null : since;

    if (hours !== undefined && !health.is_silence_told) {
      const dueAt = since + hours * HOUR;
      if (dueAt > round.now) nextAt = Math.min(nextAt, dueAt);
      else {
        await round.tell(flow, (writer) => writer.silence(hours, since));
        health.is_silence_told = 1;
      }
    }
    await saveIfChanged(round, health, stored);
  }
  return nextAt;
}

async function saveIfChanged(
  { transaction }: Round,
  health: HealthRow,
  stored: ReadonlyMap<string, HealthRow>,
): Promise<void> {
  const before = stored.get(health.flow) ?? freshHealth(health.flow);
  if (!isDeepStrictEqual(health, before)) await saveHealth(transaction, health);
}
