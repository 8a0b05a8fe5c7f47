import { messageOf } from '@millrace/values';
import type { ReplyOf } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Loaded, Notice } from '../../ui/display.tsx';
import { counted } from '../../ui/format.ts';
import { Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';
import { QueuesTable } from './queues-table.tsx';
import { WorkersTable } from './workers-table.tsx';

/** Waits grow and workers vanish without any event, so the page asks. */
const POLL_MILLISECONDS = 2000;

export default function WorkersPage() {
  const query = useApi('GET /api/workers', {}, { refetchInterval: POLL_MILLISECONDS });
  return (
    <Page title="Workers" description="What takes runs from the queue, and how long runs wait.">
      {query.isRefetchError && (
        <Notice tone="bad">These figures are out of date: {messageOf(query.error)}</Notice>
      )}
      <Loaded query={query}>{(status) => <Overview {...status} />}</Loaded>
    </Page>
  );
}

function Overview({ isShared, workers, queues }: ReplyOf<'GET /api/workers'>) {
  const queued = queues.reduce((sum, queue) => sum + queue.queued, 0);
  const running = workers.reduce((sum, worker) => sum + worker.running, 0);
  const isStalled = queued > 0 && workers.every(({ isDraining }) => isDraining);
  return (
    <>
      {isStalled && (
        <Notice tone="warn">
          No worker is taking runs, so {counted(queued, 'run')} cannot start. Start one with{' '}
          <code>millrace worker</code>.
        </Notice>
      )}
      <Section
        level={2}
        title="Running"
        description={`${counted(running, 'run')} in ${counted(workers.length, 'worker')}${isShared ? '' : ', which is this server'}.`}
      >
        {workers.length > 0 && <WorkersTable workers={workers} />}
      </Section>
      <Section
        level={2}
        title="Waiting"
        description={`${counted(queued, 'run')} in the queue. Recent waits are of the last 15 minutes.`}
      >
        {queues.length > 0 && <QueuesTable queues={queues} />}
      </Section>
    </>
  );
}
