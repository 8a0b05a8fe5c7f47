import { FlowError, startShape, ticksOf, timingProblems, timingShape } from '@millrace/flow';
import { z } from '@millrace/kit';
import { readSchedules } from '@millrace/store/server/schedules';
import { defineRoute, type Route } from '../api/route.ts';
import { problemsSchema } from '../flows/views.ts';
import { publishedFlow } from '../runs/find.ts';
import type { Services } from '../services.ts';
import { nextTickOf, schedulesOf, stateOf } from './flow-schedules.ts';
import { isoTime } from './iso-time.ts';

const scheduleReply = z.object({
  name: z.string(),
  ...timingShape,
  mode: startShape.mode,
  isOn: z.boolean().describe('False if it is disabled, or the flow is not active.'),
  lastAt: z.string().nullable().describe('The last time for which it fired.'),
  lastRun: z.string().nullable().describe('The id of the run that stood for that time.'),
  nextAt: z.string().nullable().describe('Null if it is off, or has no time left.'),
});

export function scheduleRoutes(services: Services): Route[] {
  const { store, clock } = services;
  return [
    defineRoute({
      method: 'get',
      path: '/api/flows/:flow/schedules',
      group: 'Schedules',
      summary: "Lists the published version's schedules, with their last and next times.",
      role: 'viewer',
      reply: z.object({ schedules: z.array(scheduleReply) }),
      async handle({ params }) {
        const flow = publishedFlow(services, params.flow);
        const stored = await readSchedules(store.database, flow.id);
        const schedules = schedulesOf(flow).map((schedule) => {
          const { name, isOn } = schedule;
          const { cron, every, timezone, mode } = schedule.trigger;
          const state = stateOf(flow.id, schedule, stored.get(name), clock.now());
          return {
            ...{ name, cron, every, timezone, mode, isOn },
            lastAt: isoTime(state.last_tick),
            lastRun: state.last_run_id,
            nextAt: isoTime(nextTickOf(schedule, state)),
          };
        });
        return { schedules };
      },
    }),
    defineRoute({
      method: 'get',
      path: '/api/schedule-times',
      group: 'Schedules',
      summary: 'Gives the next times of a cron expression or an interval.',
      role: 'viewer',
      query: z.strictObject({
        ...timingShape,
        count: z.coerce.number().int().min(1).max(50).default(5).describe('How many to give.'),
        check: z.stringbool().optional().describe('Answers 200 with `problems`, in place of 422.'),
      }),
      reply: z.object({ times: z.array(z.string()), problems: problemsSchema.optional() }),
      handle({ query: { count, check, ...timing } }) {
        const problems = timingProblems(timing);
        if (problems.length > 0 && check) return { times: [], problems };
        if (problems.length > 0) throw new FlowError(problems);
        const ticks = ticksOf(timing);
        const times: string[] = [];
        let time = ticks.firstAfter(clock.now());
        while (time !== undefined && times.length < count) {
          times.push(new Date(time).toISOString());
          time = ticks.firstAfter(time);
        }
        return { times };
      },
    }),
  ];
}
