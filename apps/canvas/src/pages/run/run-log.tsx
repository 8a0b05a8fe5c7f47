import { useInfiniteQuery } from '@tanstack/react-query';
import { ScrollText } from 'lucide-react';
import { useState } from 'react';
import { call } from '../../api/client.ts';
import { useLiveEvents } from '../../api/live.ts';
import type { Run } from '../../editor/store.ts';
import { Button } from '../../ui/button.tsx';
import { Badge, EmptyState, Loading, Notice, Table } from '../../ui/display.tsx';
import { Select } from '../../ui/fields.tsx';
import { Page } from '../../ui/page.tsx';
import styles from './run.module.css';

const TONES = { info: 'plain', warn: 'warn', error: 'bad' } as const;

export default function RunLog({ run }: { run: Run }) {
  const [block, setBlock] = useState<string>();
  const log = useInfiniteQuery({
    queryKey: ['GET /api/runs/:run/logs', run.id, block],
    queryFn: ({ pageParam: after }) =>
      call('GET /api/runs/:run/logs', { params: { run: run.id }, query: { block, after } }),
    initialPageParam: 0,
    getNextPageParam: ({ hasMore, reached }) => (hasMore ? reached : undefined),
  });
  useLiveEvents((event) => {
    if (event.type === 'log' && event.id === run.id && !log.hasNextPage) void log.refetch();
  });

  const lines = log.data?.pages.flatMap((page) => page.lines);
  const filter = (
    <Select
      aria-label="Block"
      style={{ width: 200 }}
      value={block ?? ''}
      onChange={({ target }) => setBlock(target.value || undefined)}
    >
      <option value="">All blocks</option>
      {Object.keys(run.report?.blocks ?? run.progress ?? {}).map((id) => (
        <option key={id}>{id}</option>
      ))}
    </Select>
  );
  return (
    <Page isTab title="Log" actions={filter}>
      {log.error && <Notice tone="bad">{log.error.message}</Notice>}
      {log.isPending && <Loading />}
      {lines?.length === 0 && (
        <EmptyState icon={ScrollText} title="Nothing was logged">
          Add a Log block to the flow to write a line for each record that reaches it.
        </EmptyState>
      )}
      {!!lines?.length && (
        <Table label="Log">
          <thead>
            <tr>
              <th>Time</th>
              <th>Block</th>
              <th>Level</th>
              <th className={styles.message}>Message</th>
            </tr>
          </thead>
          <tbody>
            {lines.map((line) => (
              <tr key={line.line}>
                <td className="muted clipped">{new Date(line.loggedAt).toLocaleTimeString()}</td>
                <td>{line.block}</td>
                <td>
                  <Badge tone={TONES[line.level]}>{line.level}</Badge>
                </td>
                <td>
                  <pre className={styles.message}>{line.message}</pre>
                </td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
      {log.hasNextPage && (
        <Button isBusy={log.isFetching} onClick={() => log.fetchNextPage()}>
          Show more
        </Button>
      )}
    </Page>
  );
}
