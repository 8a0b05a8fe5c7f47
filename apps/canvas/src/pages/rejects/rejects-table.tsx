import { excerpt } from '@millrace/values';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import type { ReplyOf } from '../../api/client.ts';
import { RecordsView } from '../../records/records-view.tsx';
import { Detail } from '../../ui/cells.tsx';
import { Badge, Table } from '../../ui/display.tsx';
import { Time } from '../../ui/time.tsx';
import styles from './rejects.module.css';

type Reject = ReplyOf<'GET /api/flows/:flow/rejects'>['rejects'][number];

const STATUSES = {
  open: ['Open', 'warn'],
  staged: ['Not committed yet', 'plain'],
  replayed: ['Replayed', 'good'],
  superseded: ['Superseded', 'plain'],
  dismissed: ['Dismissed', 'plain'],
  dropped: ['Will come again', 'plain'],
} as const;

/** The ids of the rejects that can be ticked, and of those that are. */
interface Choice {
  open: readonly string[];
  chosen: readonly string[];
  onChange(ids: ReadonlySet<string>): void;
}

interface TableProps {
  showsRun: boolean;
  choice: Choice | undefined;
}

export function RejectsTable({ rejects, ...props }: TableProps & { rejects: readonly Reject[] }) {
  const { choice } = props;
  return (
    <Table label="Rejects">
      <thead>
        <tr>
          {choice && (
            <th className={styles.tick}>
              <input
                type="checkbox"
                aria-label="Select all on this page"
                disabled={choice.open.length === 0}
                checked={choice.chosen.length > 0 && choice.chosen.length === choice.open.length}
                onChange={({ target }) =>
                  choice.onChange(new Set(target.checked ? choice.open : []))
                }
              />
            </th>
          )}
          <th>Cause and record</th>
          <th>Place</th>
          <th>Status</th>
          <th>Rejected</th>
        </tr>
      </thead>
      <tbody>
        {rejects.map((reject) => (
          <RejectRows key={reject.id} reject={reject} {...props} />
        ))}
      </tbody>
    </Table>
  );
}

function RejectRows({ reject, showsRun, choice }: TableProps & { reject: Reject }) {
  const { id, cause, record, block, place, status, runId, createdAt } = reject;
  const [isUnfolded, setUnfolded] = useState(false);
  const [statusText, tone] = STATUSES[status];
  const time = <Time at={createdAt} />;
  return (
    <>
      <tr>
        {choice && (
          <td className={styles.tick}>
            {status === 'open' && (
              <input
                type="checkbox"
                aria-label={`Select the reject of ${block}${place ? ` at ${place}` : ''}`}
                checked={choice.chosen.includes(id)}
                onChange={({ target }) => {
                  const others = choice.chosen.filter((other) => other !== id);
                  choice.onChange(new Set(target.checked ? [...others, id] : others));
                }}
              />
            )}
          </td>
        )}
        <td className={styles.cause}>
          <button type="button" aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
            {isUnfolded ? <ChevronDown /> : <ChevronRight />}
            <span className="grow">
              {cause}
              <code className="clipped muted">{excerpt(record)}</code>
            </span>
          </button>
        </td>
        <td>
          {block}
          <Detail>{place}</Detail>
        </td>
        <td>
          <Badge tone={tone}>{statusText}</Badge>
        </td>
        <td>{showsRun ? <Link href={`/runs/${runId}`}>{time}</Link> : time}</td>
      </tr>
      {isUnfolded && (
        <tr>
          <td colSpan={choice ? 5 : 4} className={styles.record}>
            <div>
              <RecordsView label="Rejected record" records={[record]} />
            </div>
          </td>
        </tr>
      )}
    </>
  );
}
