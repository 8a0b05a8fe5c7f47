import { keepPreviousData } from '@tanstack/react-query';
import { Send } from 'lucide-react';
import { Link } from 'wouter';
import { call, type ReplyOf } from '../../api/client.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { isAtLeast } from '../../app/session.ts';
import { useEditor } from '../../editor/store.ts';
import { Button } from '../../ui/button.tsx';
import { Columns, Detail } from '../../ui/cells.tsx';
import { Badge, Loaded, Notice, Table } from '../../ui/display.tsx';
import { offsetOf, Pager, usePaging } from '../../ui/pager.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';

type SentNotice = ReplyOf<'GET /api/flows/:flow/notices'>['notices'][number];

const PAGE_SIZE = 20;
/** Notices have no live events. */
const REFETCH_MILLISECONDS = 5000;

const STATUSES = {
  waiting: ['Waiting', 'warn'],
  sent: ['Sent', 'good'],
  failed: ['Failed', 'bad'],
} as const;

function nameOf({ email, url, connection }: SentNotice['recipient']): string {
  return email ?? url ?? `the connection ${connection}`;
}

export function Notices({ hasRecipients }: { hasRecipients: boolean }) {
  const params = { flow: useEditor((state) => state.flowId) };
  const mayOperate = useEditor(({ role }) => isAtLeast(role, 'operator'));
  const paging = usePaging();
  const query = useApi(
    'GET /api/flows/:flow/notices',
    // One more than is shown tells whether there is another page.
    { params, query: { limit: PAGE_SIZE + 1, before: offsetOf(paging) || undefined } },
    { placeholderData: keepPreviousData, refetchInterval: hasRecipients && REFETCH_MILLISECONDS },
  );
  const test = useAction(() => call('POST /api/flows/:flow/notices/test', { params }));
  const testButton = (
    <Button icon={Send} isBusy={test.isPending} onClick={() => test.mutate()}>
      Send a test
    </Button>
  );

  return (
    <Section
      title="Notices"
      description={
        hasRecipients
          ? 'Sent when a run fails, and when the flow recovers.'
          : 'No one is told when this flow fails. Add recipients under “Name, inputs and notices” in the top bar’s menu, and publish it.'
      }
      actions={hasRecipients && mayOperate && testButton}
    >
      {test.data?.deliveries.map(({ recipient, error }, index) => (
        <Notice key={index} tone={error ? 'bad' : 'good'}>
          The test {error ? 'did not reach' : 'was sent to'} {nameOf(recipient)}. {error}
        </Notice>
      ))}
      <Loaded query={query}>
        {({ notices }) => {
          const shown = notices.slice(0, PAGE_SIZE);
          const next = notices.length > PAGE_SIZE ? String(shown.at(-1)?.position) : undefined;
          return (
            <>
              {shown.length > 0 && <NoticesTable notices={shown} />}
              <Pager paging={paging} next={next}>
                {hasRecipients && shown.length === 0 && 'None has been needed so far.'}
              </Pager>
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}

function NoticesTable({ notices }: { notices: readonly SentNotice[] }) {
  return (
    <Table label="Notices">
      <Columns names={['Notice', 'To', 'Delivery', 'When']} />
      <tbody>
        {notices.map(({ id, title, run, recipient, status, error, nextTryAt, createdAt }) => (
          <tr key={id}>
            <td>{run ? <Link href={`/runs/${run}`}>{title}</Link> : title}</td>
            <td>{nameOf(recipient)}</td>
            <td>
              <Badge tone={STATUSES[status][1]}>{STATUSES[status][0]}</Badge>
              {status !== 'sent' && <Detail>{error}</Detail>}
              {status === 'waiting' && nextTryAt && (
                <Detail>
                  Next try <Time at={nextTryAt} />
                </Detail>
              )}
            </td>
            <td className="muted">
              <Time at={createdAt} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
