import { entriesOf } from '@millrace/values';
import { keepPreviousData } from '@tanstack/react-query';
import { Download, PackageCheck } from 'lucide-react';
import { use, useState } from 'react';
import { urlOf } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { isAtLeast, useSession } from '../../app/session.ts';
import { fieldsAt, textAt } from '../../editor/document/paths.ts';
import { EditorContext } from '../../editor/store.ts';
import { LinkButton } from '../../ui/button.tsx';
import { EmptyState, Loaded } from '../../ui/display.tsx';
import { FilterBar, FilterSelect, NoMatch, plainChoices } from '../../ui/filters.tsx';
import { counted } from '../../ui/format.ts';
import { Pager, usePaging } from '../../ui/pager.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { RejectActions } from './reject-actions.tsx';
import { RejectsTable } from './rejects-table.tsx';

const EXPORTS = [
  ['csv', 'CSV'],
  ['jsonl', 'JSON Lines'],
] as const;

/** A flow's rejects, or those of one run. It keeps `rejectedBy`, `rejects` and `page` in the query. */
export function RejectsList({ flow, run }: { flow: string; run?: string }) {
  const editor = use(EditorContext)?.getState();
  const session = useSession().data;
  const mayOperate = isAtLeast(editor?.role ?? session?.role, 'operator');
  const filters = useFilters('rejectedBy', 'rejects');
  const paging = usePaging();
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());

  const params = { flow };
  const block = filters.get('rejectedBy');
  const withClosed = filters.get('rejects') === 'all';
  const narrowing = { run, block, all: withClosed ? 'true' : undefined };
  const query = useApi(
    'GET /api/flows/:flow/rejects',
    { params, query: { ...narrowing, cursor: paging.cursor } },
    { placeholderData: keepPreviousData },
  );
  const listed = query.data?.rejects ?? [];
  const open = listed.filter(({ status }) => status === 'open').map(({ id }) => id);
  const chosen = open.filter((id) => ticked.has(id));
  const rejecting = entriesOf(fieldsAt(editor?.document, ['blocks']))
    .filter(([, settings]) => textAt(settings, ['onError']) === 'warn')
    .map(([id]) => id);

  return (
    <div className="stack">
      <FilterBar>
        <FilterSelect
          label="Show"
          all="Open"
          choices={[['all', 'Open and closed']]}
          value={withClosed ? 'all' : ''}
          onChange={(value) => filters.set('rejects', value)}
        />
        <FilterSelect
          label="Rejected by"
          all="Any block"
          choices={plainChoices([...rejecting, ...listed.map((reject) => reject.block)])}
          value={block}
          onChange={(value) => filters.set('rejectedBy', value)}
        />
        <div className="grow" />
        {listed.length > 0 &&
          EXPORTS.map(([format, name]) => (
            <LinkButton
              key={format}
              download
              kind="quiet"
              icon={Download}
              href={urlOf('GET /api/flows/:flow/rejects/export', {
                params,
                query: { ...narrowing, format },
              })}
            >
              <span className="unseen">Export as </span>
              {name}
            </LinkButton>
          ))}
        {mayOperate && open.length > 0 && (
          <RejectActions flow={flow} run={run} block={block} ids={chosen} />
        )}
      </FilterBar>
      <Loaded query={query}>
        {({ rejects, remaining, isRemainingCapped, next }) => {
          if (rejects.length === 0 && (block || paging.cursor)) {
            return <NoMatch what="rejects" onClear={filters.clear} />;
          }
          if (rejects.length === 0) {
            return (
              <EmptyState icon={PackageCheck} title={withClosed ? 'No rejects' : 'No open rejects'}>
                To keep a failing record here while the run goes on, set its block to warn on an
                error.
              </EmptyState>
            );
          }
          return (
            <>
              <RejectsTable
                rejects={rejects}
                showsRun={run === undefined}
                choice={mayOperate ? { open, chosen, onChange: setTicked } : undefined}
              />
              <Pager paging={paging} next={next}>
                {isRemainingCapped && 'Over '}
                {counted(remaining, 'reject')}
                {paging.cursor && ' from here on'}
              </Pager>
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
