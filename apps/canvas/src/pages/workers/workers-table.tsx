import type { ReplyOf } from '../../api/client.ts';
import { Columns, Detail } from '../../ui/cells.tsx';
import { Badge, Table } from '../../ui/display.tsx';
import { counted, shortCount } from '../../ui/format.ts';
import { Time } from '../../ui/time.tsx';

type Worker = ReplyOf<'GET /api/workers'>['workers'][number];

export function WorkersTable({ workers }: { workers: readonly Worker[] }) {
  return (
    <Table label="Workers">
      <Columns names={['Machine', 'State', 'Runs', 'Processes', 'Started']} />
      <tbody>
        {workers.map((worker) => (
          <tr key={worker.id}>
            <td title={worker.id}>
              {worker.host}
              <Detail>
                {worker.role === 'server' ? 'Server' : 'Worker'} · {worker.version}
              </Detail>
            </td>
            <td>
              <State worker={worker} />
            </td>
            <td>
              {shortCount(worker.running)} of {shortCount(worker.capacity)}
              {worker.parts > 0 && (
                <Detail>{counted(worker.parts, 'part')} of split sources</Detail>
              )}
            </td>
            <td>
              {worker.processes}
              {worker.processesLost > 0 && <Detail>{worker.processesLost} lost</Detail>}
            </td>
            <td className="muted">
              <Time at={worker.startedAt} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function State({ worker: { isDraining, running, parts, capacity } }: { worker: Worker }) {
  if (isDraining) return <Badge tone="warn">Stopping</Badge>;
  if (running >= capacity) return <Badge tone="warn">Full</Badge>;
  return running + parts > 0 ? <Badge tone="accent">Working</Badge> : <Badge>Idle</Badge>;
}
