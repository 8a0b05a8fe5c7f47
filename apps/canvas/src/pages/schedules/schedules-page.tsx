import { CalendarClock } from 'lucide-react';
import { LinkButton } from '../../ui/button.tsx';
import { EmptyState, Loaded, Notice } from '../../ui/display.tsx';
import { FilterBar, NoMatch, SearchBox } from '../../ui/filters.tsx';
import { counted } from '../../ui/format.ts';
import { Page } from '../../ui/page.tsx';
import { Pager, pageOf, usePaging } from '../../ui/pager.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { type FlowSummary, isRunnable, matchesSearch, useFlows } from '../flows/flow-list.ts';
import { SchedulesTable } from './schedules-table.tsx';

/** Each flow on a page is a request. */
const PAGE_SIZE = 20;

/** `triggers` are the draft's, so a next run counts too. */
function mayBeScheduled(flow: FlowSummary): boolean {
  return isRunnable(flow) && (flow.nextRunAt !== null || flow.triggers.includes('schedule'));
}

/** The soonest first, and those with no next run last. */
function bySoonest({ nextRunAt: one }: FlowSummary, { nextRunAt: other }: FlowSummary): number {
  return one && other ? Date.parse(one) - Date.parse(other) : Number(!one) - Number(!other);
}

export default function SchedulesPage() {
  return (
    <Page title="Schedules" description="When published flows run, each by the clock of its zone.">
      <Loaded query={useFlows()}>{({ flows }) => <AllSchedules flows={flows} />}</Loaded>
    </Page>
  );
}

function AllSchedules({ flows }: { flows: readonly FlowSummary[] }) {
  const filters = useFilters('search');
  const paging = usePaging();
  const scheduled = flows.filter(mayBeScheduled);
  const broken = flows.filter(({ isBroken }) => isBroken).map(({ name }) => name);
  const search = filters.get('search');
  const found = scheduled.filter((flow) => matchesSearch(flow, search)).sort(bySoonest);
  const { items, next } = pageOf(found, paging, PAGE_SIZE);

  const warning = broken.length > 0 && (
    <Notice tone="warn">
      These flows cannot run until they are fixed and published again: {broken.join(', ')}.
    </Notice>
  );
  if (scheduled.length === 0) {
    return (
      <>
        {warning}
        <EmptyState
          icon={CalendarClock}
          title="Nothing is scheduled"
          actions={<LinkButton href="/">Go to flows</LinkButton>}
        >
          Open a flow, add a schedule trigger to its canvas, and publish it.
        </EmptyState>
      </>
    );
  }
  return (
    <>
      {warning}
      <FilterBar>
        <SearchBox
          label="Search flows"
          value={search}
          onChange={(value) => filters.set('search', value)}
        />
      </FilterBar>
      {found.length === 0 ? (
        <NoMatch what="schedules" onClear={filters.clear} />
      ) : (
        <>
          <SchedulesTable flows={items} showsFlow />
          <Pager paging={paging} next={next}>
            {counted(found.length, 'flow')}, the soonest first
          </Pager>
        </>
      )}
    </>
  );
}
