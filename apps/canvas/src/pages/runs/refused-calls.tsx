import { keepPreviousData, type UseQueryResult } from '@tanstack/react-query';
import { ShieldCheck } from 'lucide-react';
import { Link } from 'wouter';
import type { ReplyOf } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Badge, EmptyState, Loaded, Table } from '../../ui/display.tsx';
import { shortCount } from '../../ui/format.ts';
import { Time } from '../../ui/time.tsx';
import { flowPath } from '../flows/flow-list.ts';
import type { FlowNames } from './run-history.tsx';

type Refusals = ReplyOf<'GET /api/refusals'>;

const MOST_ROWS = 200;
/** The server writes its counts some seconds after their event, so that alone would miss them. */
const REFETCH_MILLISECONDS = 5000;

const REASONS = new Map([
  ['bad-body', 'The body could not be read'],
  ['no-credentials', 'No secret or signature was sent'],
  ['wrong-credentials', 'The secret or signature was wrong'],
  ['bad-timestamp', 'The signature’s time was more than 5 minutes off'],
  ['foreign-page', 'It came from another site’s page'],
  ['not-found', 'The webhook was off'],
  ['wrong-method', 'The webhook does not take that method'],
  ['too-large', 'The body was too large'],
  ['unknown-encoding', 'The body’s encoding is not supported'],
  ['rate-limit', 'It was over the rate limit'],
  ['queue-full', 'Too many runs were waiting'],
  ['buffer-full', 'The server was holding too many calls'],
  ['unavailable', 'The server could not take it. Its log has the cause'],
]);

export function useRefusals(flow: string | undefined, since: string | undefined) {
  const query = { since, limit: MOST_ROWS };
  const options = { refetchInterval: REFETCH_MILLISECONDS, placeholderData: keepPreviousData };
  const ofAll = useApi('GET /api/refusals', { query }, { ...options, enabled: !flow });
  const ofOne = useApi(
    'GET /api/flows/:flow/refusals',
    { params: { flow: flow ?? '' }, query },
    { ...options, enabled: !!flow },
  );
  return flow ? ofOne : ofAll;
}

export function RefusedCount({ refusals = [] }: Partial<Refusals>) {
  const total = refusals.reduce((sum, { count }) => sum + count, 0);
  return (
    <>
      Refused calls{' '}
      {total > 0 && (
        <Badge tone="warn">
          {shortCount(total)}
          {refusals.length === MOST_ROWS && '+'}
        </Badge>
      )}
    </>
  );
}

export function RefusedCalls({
  query,
  flowNames,
}: {
  query: UseQueryResult<Refusals>;
  flowNames: FlowNames;
}) {
  return (
    <Loaded query={query}>
      {({ refusals }) =>
        refusals.length === 0 ? (
          <EmptyState icon={ShieldCheck} title="No refused calls">
            A webhook call that is turned away, as for a wrong secret, starts no run. Look here if a
            sender’s calls go missing.
          </EmptyState>
        ) : (
          <>
            <RefusalsTable refusals={refusals} flowNames={flowNames} />
            <p className="muted">
              Calls are counted by the minute.
              {refusals.length === MOST_ROWS && ` These are the latest ${MOST_ROWS} counts.`}
            </p>
          </>
        )
      }
    </Loaded>
  );
}

function RefusalsTable({ refusals, flowNames }: Refusals & { flowNames: FlowNames }) {
  return (
    <Table label="Refused calls">
      <thead>
        <tr>
          {flowNames && <th>Flow</th>}
          <th>Webhook</th>
          <th>Why</th>
          <th>When</th>
          <th data-number>Calls</th>
        </tr>
      </thead>
      <tbody>
        {refusals.map(({ flow, trigger, minute, status, reason, count }) => (
          <tr key={[flow, trigger, minute, status, reason].join()}>
            {flowNames && (
              <td>
                <Link href={flowPath(flow, 'triggers')}>{flowNames.get(flow) ?? flow}</Link>
              </td>
            )}
            <td>{trigger}</td>
            <td>
              <Badge tone={status >= 500 ? 'bad' : 'warn'}>{status}</Badge>{' '}
              {REASONS.get(reason) ?? reason}
            </td>
            <td className="muted">
              <Time at={minute} />
            </td>
            <td data-number>{shortCount(count)}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
