import { Link } from 'wouter';
import type { ReplyOf } from '../../api/client.ts';
import { Columns } from '../../ui/cells.tsx';
import { Table } from '../../ui/display.tsx';
import { duration, shortCount } from '../../ui/format.ts';
import { flowPath, useFlows } from '../flows/flow-list.ts';

type Queue = ReplyOf<'GET /api/workers'>['queues'][number];

const COLUMNS = ['Flow', 'Queued', 'Oldest has waited', 'Recent median', 'Recent longest'];
const NONE = '–';

export function QueuesTable({ queues }: { queues: readonly Queue[] }) {
  const names = new Map(useFlows().data?.flows.map(({ id, name }) => [id, name]));
  return (
    <Table label="Queues">
      <Columns names={COLUMNS} />
      <tbody>
        {queues.map(({ flow, queued, oldestWaitSeconds, recentWait }) => (
          <tr key={flow}>
            <td>
              <Link href={flowPath(flow, 'runs')}>{names.get(flow) ?? flow}</Link>
            </td>
            <td>{shortCount(queued)}</td>
            <td>{queued > 0 ? duration(oldestWaitSeconds) : NONE}</td>
            <td>{recentWait ? duration(recentWait.medianSeconds) : NONE}</td>
            <td>{recentWait ? duration(recentWait.longestSeconds) : NONE}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
