import { useMemo } from 'react';
import { FilterBar, FilterSelect } from '../../ui/filters.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { setParameters, useFilters, useParameters } from '../../ui/use-filters.ts';
import { useFlows } from '../flows/flow-list.ts';
import { RefusedCalls, RefusedCount, useRefusals } from './refused-calls.tsx';
import { RunHistory } from './run-history.tsx';
import { TRIGGERS } from './trigger-label.tsx';

const HOUR = 3_600_000;
const PERIODS = new Map([
  ['1h', { label: 'Last hour', milliseconds: HOUR }],
  ['24h', { label: 'Last 24 hours', milliseconds: 24 * HOUR }],
  ['7d', { label: 'Last 7 days', milliseconds: 7 * 24 * HOUR }],
  ['30d', { label: 'Last 30 days', milliseconds: 30 * 24 * HOUR }],
]);

const STATUSES = new Map([
  ['failed', { label: 'Failed' }],
  ['warned', { label: 'Warned' }],
  ['succeeded', { label: 'Succeeded' }],
  ['running', { label: 'Running' }],
  ['queued', { label: 'Queued' }],
  ['cancelled', { label: 'Cancelled' }],
]);

type Choices = ReadonlyMap<string, { label: string }>;

/** The runs and refused webhook calls of one flow, or of all. */
export function RunsList({ flow: onlyFlow }: { flow?: string }) {
  const filters = useFilters('flow', 'status', 'trigger', 'period');
  const view = useParameters().get('view') === 'refused' ? 'refused' : 'runs';
  const flows = useFlows().data?.flows ?? [];
  const flowNames = new Map(flows.map(({ id, name }) => [id, name]));
  const flow = onlyFlow ?? filters.get('flow');
  const period = PERIODS.get(filters.get('period') ?? '');
  // Fixed when it is chosen, or each render would ask anew.
  const since = useMemo(
    () => period && new Date(Date.now() - period.milliseconds).toISOString(),
    [period],
  );
  const refusals = useRefusals(flow, since);

  /** A link may hold a value that the server would refuse. */
  const chosen = (name: 'status' | 'trigger' | 'period', choices: Choices) =>
    choices.has(filters.get(name) ?? '') ? filters.get(name) : undefined;

  const filter = (name: 'status' | 'trigger' | 'period', label: string, choices: Choices) => (
    <FilterSelect
      label={label}
      all={name === 'period' ? 'Any time' : `Any ${name}`}
      choices={[...choices].map(([value, choice]) => [value, choice.label])}
      value={chosen(name, choices)}
      onChange={(value) => filters.set(name, value)}
    />
  );

  return (
    <>
      <FilterBar>
        {!onlyFlow && (
          <FilterSelect
            label="Flow"
            all="Any flow"
            choices={flowNames}
            value={flow}
            onChange={(value) => filters.set('flow', value)}
          />
        )}
        {view === 'runs' && filter('status', 'Status', STATUSES)}
        {view === 'runs' && filter('trigger', 'Trigger', TRIGGERS)}
        {filter('period', 'Period', PERIODS)}
        <div className="grow" />
        <Segmented
          label="Show"
          value={view}
          choices={[
            ['runs', 'Runs'],
            ['refused', <RefusedCount key="count" refusals={refusals.data?.refusals} />],
          ]}
          onChange={(choice) => setParameters({ view: choice === 'runs' ? '' : choice, page: '' })}
        />
      </FilterBar>
      {view === 'refused' ? (
        <RefusedCalls query={refusals} flowNames={onlyFlow ? undefined : flowNames} />
      ) : (
        <RunHistory
          filter={{
            flow,
            since,
            status: chosen('status', STATUSES),
            trigger: chosen('trigger', TRIGGERS),
          }}
          flowNames={onlyFlow ? undefined : flowNames}
          onClear={filters.isAnySet ? filters.clear : undefined}
        />
      )}
    </>
  );
}
