import { keepPreviousData } from '@tanstack/react-query';
import { Activity } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { Link } from 'wouter';
import type { ReplyOf, RequestOf } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Detail } from '../../ui/cells.tsx';
import { Badge, Card, EmptyState, Loaded, Table } from '../../ui/display.tsx';
import { NoMatch } from '../../ui/filters.tsx';
import { counted, duration, moment, shortCount } from '../../ui/format.ts';
import { Pager, usePaging } from '../../ui/pager.tsx';
import { RunStatusBadge } from '../../ui/run-status.tsx';
import { Time } from '../../ui/time.tsx';
import { flowPath } from '../flows/flow-list.ts';
import styles from './runs.module.css';
import { TriggerLabel } from './trigger-label.tsx';

const RunCharts = lazy(() => import('./run-charts.tsx'));

export type ListedRun = ReplyOf<'GET /api/runs'>['runs'][number];

/** By id. Absent where the list is of one flow, which then needs no column. */
export type FlowNames = ReadonlyMap<string, string> | undefined;

interface RunHistoryProps {
  filter: NonNullable<RequestOf<'GET /api/runs'>['query']>;
  flowNames: FlowNames;
  /** Given while a filter is set. */
  onClear: (() => void) | undefined;
}

export function RunHistory({ filter, flowNames, onClear }: RunHistoryProps) {
  const paging = usePaging();
  const query = useApi(
    'GET /api/runs',
    { query: { ...filter, cursor: paging.cursor } },
    { placeholderData: keepPreviousData },
  );
  return (
    <Loaded query={query}>
      {({ runs, total, isTotalCapped, next }) => {
        if (total === 0) {
          return onClear ? <NoMatch what="runs" onClear={onClear} /> : <NoRuns {...filter} />;
        }
        return (
          <>
            {runs.some(({ seconds }) => seconds !== null) && (
              <Card className={styles.charts}>
                <Suspense>
                  <RunCharts runs={runs} />
                </Suspense>
              </Card>
            )}
            <RunsTable runs={runs} flowNames={flowNames} />
            <Pager paging={paging} next={next}>
              {isTotalCapped && 'Over '}
              {counted(total, 'run')}
            </Pager>
          </>
        );
      }}
    </Loaded>
  );
}

function NoRuns({ flow }: { flow?: string }) {
  const way = flow ? (
    <LinkButton href={flowPath(flow)}>Go to the canvas</LinkButton>
  ) : (
    <LinkButton href="/">Go to flows</LinkButton>
  );
  return (
    <EmptyState icon={Activity} title="No runs yet" actions={way}>
      Run a flow from its canvas, or give it a schedule or a webhook. Each run then appears here.
    </EmptyState>
  );
}

function RunsTable({ runs, flowNames }: { runs: readonly ListedRun[]; flowNames: FlowNames }) {
  return (
    <Table label="Runs">
      <thead>
        <tr>
          <th>Status</th>
          <th>{flowNames ? 'Flow' : 'Run'}</th>
          <th>Trigger</th>
          <th>Started</th>
          <th data-number>Duration</th>
          <th data-number>Records</th>
        </tr>
      </thead>
      <tbody>
        {runs.map((run) => (
          <tr key={run.id} className={styles.run}>
            <td>
              <RunStatusBadge status={run.status} />
            </td>
            <td className={styles.subject}>
              <Link href={`/runs/${run.id}`}>
                {flowNames ? (flowNames.get(run.flow) ?? run.flow) : moment(run.startedAt)}
              </Link>
              {run.error && (
                <Detail>
                  <div className="clipped">{run.error}</div>
                </Detail>
              )}
            </td>
            <td className="muted">
              <div className="row">
                <TriggerLabel trigger={run.trigger} />
                {run.mode === 'full' && <Badge tone="accent">Full</Badge>}
              </div>
            </td>
            <td className="muted">
              <Time at={run.startedAt} />
            </td>
            <td data-number>{run.seconds === null ? '–' : duration(run.seconds)}</td>
            <td data-number>{run.records === null ? '–' : shortCount(run.records)}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
