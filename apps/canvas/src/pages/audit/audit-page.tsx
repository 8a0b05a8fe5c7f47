import { keepPreviousData } from '@tanstack/react-query';
import { ScrollText } from 'lucide-react';
import type { ReplyOf } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Columns, Detail } from '../../ui/cells.tsx';
import { EmptyState, Loaded, Table } from '../../ui/display.tsx';
import { FilterBar, FilterSelect, NoMatch, plainChoices } from '../../ui/filters.tsx';
import { ForRole } from '../../ui/for-role.tsx';
import { moment } from '../../ui/format.ts';
import { Page } from '../../ui/page.tsx';
import { Pager, usePaging } from '../../ui/pager.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { ACTIONS } from './actions.ts';

type Entry = ReplyOf<'GET /api/audit'>['entries'][number];

const PAGE_SIZE = 50;
/** The log has no live events. */
const REFETCH_MILLISECONDS = 10_000;
/** The server's names for its own admin token, and for an unknown name at sign-in. */
const OTHER_ACTORS = ['token', 'stranger'];

export default function AuditPage() {
  return (
    <ForRole least="admin" title="Audit log">
      <AuditLog />
    </ForRole>
  );
}

function AuditLog() {
  const filters = useFilters('actor', 'action');
  const paging = usePaging();
  const [actor, action] = [filters.get('actor'), filters.get('action')];
  const query = useApi(
    'GET /api/audit',
    { query: { actor, action, before: paging.cursor, limit: PAGE_SIZE } },
    { placeholderData: keepPreviousData, refetchInterval: REFETCH_MILLISECONDS },
  );
  const listed = query.data?.entries ?? [];
  const usernames = useApi('GET /api/users', {}).data?.users.map((user) => user.username) ?? [];
  const actors = [...usernames, ...OTHER_ACTORS, ...listed.map((entry) => entry.actor)];
  const unnamed = listed.map((entry) => entry.action).filter((name) => !ACTIONS.has(name));

  return (
    <Page
      title="Audit log"
      description="Who did what, and from where. Entries are kept for a year."
    >
      <FilterBar>
        <FilterSelect
          label="Who"
          all="Anyone"
          choices={plainChoices(actors)}
          value={actor}
          onChange={(value) => filters.set('actor', value)}
        />
        <FilterSelect
          label="Action"
          all="Any action"
          choices={[...ACTIONS, ...plainChoices(unnamed)]}
          value={action}
          onChange={(value) => filters.set('action', value)}
        />
      </FilterBar>
      <Loaded query={query}>
        {({ entries, next }) => {
          if (entries.length > 0) {
            return (
              <>
                <Entries entries={entries} />
                <Pager paging={paging} next={next} />
              </>
            );
          }
          return filters.isAnySet || paging.cursor ? (
            <NoMatch what="entries" onClear={filters.clear} />
          ) : (
            <EmptyState icon={ScrollText} title="Nothing has happened yet">
              Come back after someone has signed in or changed something.
            </EmptyState>
          );
        }}
      </Loaded>
    </Page>
  );
}

function Entries({ entries }: { entries: readonly Entry[] }) {
  return (
    <Table label="Audit log">
      <Columns names={['When', 'Who', 'Action', 'Details', 'From']} />
      <tbody>
        {entries.map(({ id, at, actor, action, path, details, address }) => (
          <tr key={id}>
            <td className="muted clipped">
              <time dateTime={at}>{moment(at)}</time>
            </td>
            <td>{actor}</td>
            <td>{ACTIONS.get(action) ?? action}</td>
            <td>
              <Detail>
                <code>{path}</code>
              </Detail>
              <Detail>
                {Object.entries(details)
                  .map(([name, value]) => `${name}: ${value}`)
                  .join(' · ')}
              </Detail>
            </td>
            <td className="muted">{address}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
