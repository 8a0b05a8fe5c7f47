import { LayoutGrid, Plus, Upload, Workflow } from 'lucide-react';
import { useRef, useState } from 'react';
import { useHasRole } from '../../app/session.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Columns } from '../../ui/cells.tsx';
import { EmptyState, Loaded, Table } from '../../ui/display.tsx';
import { FilterBar, FilterSelect, NoMatch, plainChoices, SearchBox } from '../../ui/filters.tsx';
import { counted } from '../../ui/format.ts';
import { Page } from '../../ui/page.tsx';
import { Pager, pageOf, usePaging } from '../../ui/pager.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { type FlowSummary, matchesSearch, useFlows } from './flow-list.ts';
import { FlowRow } from './flow-row.tsx';
import { ImportDialog } from './import-dialog.tsx';
import { NewFlowDialog } from './new-flow-dialog.tsx';

const PAGE_SIZE = 50;
const BY_NAME = new Intl.Collator('en', { numeric: true });

const STATUSES: readonly { value: string; label: string; holds(flow: FlowSummary): boolean }[] = [
  { value: 'active', label: 'Active', holds: (flow) => flow.isActive },
  {
    value: 'inactive',
    label: 'Inactive',
    holds: (flow) => !flow.isActive && flow.version !== null,
  },
  { value: 'draft', label: 'Draft', holds: (flow) => flow.version === null },
  {
    value: 'failing',
    label: 'Failing',
    holds: (flow) => flow.isBroken || flow.lastRun?.status === 'failed',
  },
];

export default function FlowsPage() {
  const query = useFlows();
  const mayEdit = useHasRole('editor');
  const [isNaming, setNaming] = useState(false);
  const actions = (
    <>
      <ImportButton flows={query.data?.flows} />
      <Button kind="primary" icon={Plus} onClick={() => setNaming(true)}>
        New flow
      </Button>
    </>
  );
  return (
    <Page title="Flows" actions={mayEdit && actions}>
      <Loaded query={query}>
        {({ flows }) =>
          flows.length > 0 ? (
            <FlowsTable flows={flows} />
          ) : (
            <NoFlows onStart={mayEdit ? () => setNaming(true) : undefined} />
          )
        }
      </Loaded>
      {isNaming && <NewFlowDialog onClose={() => setNaming(false)} />}
    </Page>
  );
}

function FlowsTable({ flows }: { flows: readonly FlowSummary[] }) {
  const filters = useFilters('search', 'tag', 'status');
  const paging = usePaging();
  const tag = filters.get('tag');
  const search = filters.get('search');
  const status = STATUSES.find(({ value }) => value === filters.get('status'));
  const tags = plainChoices(flows.flatMap((flow) => flow.tags));
  const found = flows
    .filter((flow) => matchesSearch(flow, search) && (!tag || flow.tags.includes(tag)))
    .filter((flow) => !status || status.holds(flow))
    .sort((one, other) => BY_NAME.compare(one.name, other.name));
  const { items, next } = pageOf(found, paging, PAGE_SIZE);

  return (
    <>
      <FilterBar>
        <SearchBox
          label="Search flows"
          value={search}
          onChange={(value) => filters.set('search', value)}
        />
        <FilterSelect
          label="Status"
          all="Any status"
          choices={STATUSES.map(({ value, label }) => [value, label])}
          value={status?.value}
          onChange={(value) => filters.set('status', value)}
        />
        {(tags.length > 0 || tag) && (
          <FilterSelect
            label="Tag"
            all="Any tag"
            choices={tags}
            value={tag}
            onChange={(value) => filters.set('tag', value)}
          />
        )}
      </FilterBar>
      {found.length === 0 ? (
        <NoMatch what="flows" onClear={filters.clear} />
      ) : (
        <>
          <Table label="Flows">
            <Columns names={['Flow', 'Status', 'Triggers', 'Last run', 'Next run']} hasActions />
            <tbody>
              {items.map((flow) => (
                <FlowRow key={flow.id} flow={flow} />
              ))}
            </tbody>
          </Table>
          <Pager paging={paging} next={next}>
            {counted(found.length, 'flow')}
          </Pager>
        </>
      )}
    </>
  );
}

function NoFlows({ onStart }: { onStart: (() => void) | undefined }) {
  const actions = (
    <>
      <Button icon={Plus} onClick={onStart}>
        Start from scratch
      </Button>
      <LinkButton href="/examples" icon={LayoutGrid}>
        Browse examples
      </LinkButton>
    </>
  );
  return onStart ? (
    <EmptyState icon={Workflow} title="Draw your first flow" actions={actions}>
      A flow reads records from an API or a file, shapes them, and writes them where you need them.
    </EmptyState>
  ) : (
    <EmptyState icon={Workflow} title="No flows yet">
      Ask an editor to draw one, or an admin to give you access to theirs.
    </EmptyState>
  );
}

function ImportButton({ flows }: { flows: readonly FlowSummary[] | undefined }) {
  const picker = useRef<HTMLInputElement>(null);
  const [files, setFiles] = useState<readonly File[]>([]);
  return (
    <>
      <Button icon={Upload} onClick={() => picker.current?.click()}>
        Import
      </Button>
      <input
        ref={picker}
        hidden
        multiple
        type="file"
        accept=".json,.jsonc"
        onChange={({ target }) => {
          setFiles([...(target.files ?? [])]);
          // So that the same file can be picked again.
          target.value = '';
        }}
      />
      {flows && files.length > 0 && (
        <ImportDialog files={files} flows={flows} onClose={() => setFiles([])} />
      )}
    </>
  );
}
