import { inTurnOf } from '@millrace/store';
import { enqueueRetry } from '@millrace/store/server/enqueue';
import { type RunHeading, runHeading, successfulRetry } from '@millrace/store/server/run-details';
import type { Caller } from '../access/caller.ts';
import { ApiError } from '../api/api-error.ts';
import { defineRoute, type Route } from '../api/route.ts';
import { newRunId } from '../runner/run-id.ts';
import type { Services } from '../services.ts';
import { allowedRun, noSuchRun, publishedFlow } from './find.ts';
import { acceptedSchema } from './schemas.ts';

export function controlRoutes(services: Services): Route[] {
  const shared = {
    method: 'post',
    group: 'Runs',
    role: 'operator',
    reply: acceptedSchema,
    status: 202,
  } as const;

  const retryRoute = (action: 'retry' | 'resume', summary: string) =>
    defineRoute({
      ...shared,
      path: `/api/runs/:run/${action}`,
      summary,
      audit: `run.${action}`,
      async handle({ caller, params, audit }) {
        const failed = await allowedRun(services, caller, params.run, 'operator');
        const queued = await retry(services, caller, failed, action === 'resume');
        audit({ flow: failed.flow, run: queued.id });
        return queued;
      },
    });

  return [
    defineRoute({
      ...shared,
      path: '/api/runs/:run/cancel',
      summary: 'Cancel a run. Stages that have not committed change nothing',
      audit: 'run.cancel',
      async handle({ caller, params, audit }) {
        const run = await allowedRun(services, caller, params.run, 'operator');
        audit({ flow: run.flow });
        return cancel(services, run);
      },
    }),
    retryRoute('retry', 'Run the stages that a failed or cancelled run did not commit'),
    retryRoute('resume', "Retry, and go on from the failed stage's checkpoint if it has one"),
  ];
}

async function cancel({ runner, store }: Services, run: RunHeading) {
  const isCancelled = await runner.cancel(run.id);
  const { id, status } = (await runHeading(store.database, run.id)) ?? run;
  if (isCancelled) return { id, status };
  if (status === 'running' || status === 'queued') {
    throw new ApiError(409, 'Another process has this run, such as "millrace run". Stop it there.');
  }
  throw new ApiError(409, `The run has already ended as ${status}.`);
}

async function retry(services: Services, caller: Caller, failed: RunHeading, resume: boolean) {
  const { id: flow, version } = publishedFlow(services, failed.flow);
  if (failed.status !== 'failed' && failed.status !== 'cancelled') {
    throw new ApiError(
      409,
      `Only a failed or cancelled run can be tried again, and this one's status is ${failed.status}.`,
    );
  }
  if (failed.version === null) {
    throw new ApiError(409, 'This run was not started by a server. Start a new run of the flow.');
  }

  const wanted = { id: newRunId(), version, actor: caller.name, resume };
  const run = await inTurnOf(services.store.database, flow, async (transaction) => {
    if (!(await runHeading(transaction, failed.id))) return undefined;
    const done = await successfulRetry(transaction, failed.id);
    if (done) throw new ApiError(409, `The run ${done} has since done its work.`, { run: done });
    return runHeading(transaction, await enqueueRetry(transaction, failed.id, wanted));
  });
  if (!run) throw noSuchRun(failed.id);
  const { id, status } = run;
  if (id === wanted.id) services.events.emit('run', { id, flow, status });
  return { id, status };
}
