import { contentDigest } from '@millrace/engine';
import { resolveInputs, type ScheduleTrigger, type Ticks, ticksOf } from '@millrace/flow';
import { type Fields, fieldsFrom } from '@millrace/kit';
import type { ScheduleRow } from '@millrace/store/server/schedule-tables';
import type { PublishedFlow } from '../flows/published-flows.ts';

export interface Schedule {
  name: string;
  trigger: ScheduleTrigger;
  isOn: boolean;
  ticks: Ticks;
  inputs: Fields;
  job: string;
}

export function schedulesOf(flow: PublishedFlow): Schedule[] {
  return [...flow.checked.document.triggers].flatMap(([name, trigger]) => {
    if (trigger.type !== 'schedule') return [];
    const inputs = fieldsFrom([...trigger.inputs]);
    const isOn = flow.isActive && !trigger.disabled;
    return { name, trigger, isOn, ticks: ticksOf(trigger), inputs, job: jobOf(flow, inputs) };
  });
}

/** Runs do the same job if their inputs are the same once the defaults are filled in. */
export function jobOf(flow: PublishedFlow, inputs: Fields): string {
  return contentDigest(resolveInputs(flow.checked.document.inputs, inputs).inputs);
}

/** A schedule that is new, changed or just turned on owes nothing for the past. */
export function stateOf(
  flow: string,
  { name, trigger, isOn }: Schedule,
  stored: ScheduleRow | undefined,
  now: number,
): ScheduleRow {
  const timing = JSON.stringify([trigger.cron, trigger.every, trigger.timezone]);
  const before = stored ?? { flow, name, last_tick: null, last_run_id: null };
  const state = { ...before, timing, is_on: Number(isOn) };
  if (stored?.timing !== timing) return { ...state, handled_until: now };
  // The clock may have gone back since its last tick.
  const resumedAt = Math.max(now, stored.handled_until);
  return { ...state, handled_until: isOn && !stored.is_on ? resumedAt : stored.handled_until };
}

export function nextTickOf({ isOn, ticks }: Schedule, state: ScheduleRow): number | undefined {
  return isOn ? ticks.firstAfter(state.handled_until) : undefined;
}
