import { messageOf } from '@millrace/values';
import { Link } from 'wouter';
import type { ReplyOf } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Columns, Detail } from '../../ui/cells.tsx';
import { Badge, Table } from '../../ui/display.tsx';
import { Time } from '../../ui/time.tsx';
import { type FlowSummary, flowPath } from '../flows/flow-list.ts';
import { scheduleInWords, TimeList, useNextTimes } from './schedule-words.tsx';
import styles from './schedules.module.css';

type Schedule = ReplyOf<'GET /api/flows/:flow/schedules'>['schedules'][number];
type Flow = Pick<FlowSummary, 'id' | 'name' | 'isActive'>;

const COLUMNS = ['Schedule', 'When', 'Last run', 'Next five times'];

/** Each flow must have a published version that can run. */
export function SchedulesTable({ flows, showsFlow }: { flows: Flow[]; showsFlow?: boolean }) {
  return (
    <Table label="Schedules">
      <Columns names={COLUMNS} />
      <tbody>
        {flows.map((flow) => (
          <FlowSchedules key={flow.id} flow={flow} showsFlow={showsFlow} />
        ))}
      </tbody>
    </Table>
  );
}

function FlowSchedules({ flow, showsFlow }: { flow: Flow; showsFlow?: boolean }) {
  const { data, error } = useApi('GET /api/flows/:flow/schedules', { params: { flow: flow.id } });
  if (!data?.schedules.length) {
    const state = data ? 'Its schedule starts once the flow is published again.' : 'Loading…';
    return (
      <tr>
        <td>
          <Link href={flowPath(flow.id)}>{flow.name}</Link>
        </td>
        <td colSpan={COLUMNS.length - 1} className="muted">
          {error ? messageOf(error) : state}
        </td>
      </tr>
    );
  }
  return data.schedules.map((schedule) => (
    <tr key={schedule.name}>
      <td>
        {showsFlow && <Link href={flowPath(flow.id, 'triggers')}>{flow.name}</Link>}
        <div className={showsFlow ? 'row muted' : 'row'}>
          {schedule.name}
          {schedule.mode === 'full' && <Badge tone="accent">Full</Badge>}
        </div>
      </td>
      <td>
        {scheduleInWords(schedule)}
        <Detail>
          <code>{schedule.cron ?? schedule.every}</code> · {schedule.timezone}
        </Detail>
      </td>
      <td className="muted">
        <LastTime schedule={schedule} />
      </td>
      <td className={styles.timesCell}>
        {schedule.isOn ? (
          <UpcomingTimes schedule={schedule} />
        ) : (
          <Badge>{flow.isActive ? 'Disabled' : 'The flow is inactive'}</Badge>
        )}
      </td>
    </tr>
  ));
}

function LastTime({ schedule: { lastAt, lastRun } }: { schedule: Schedule }) {
  if (!lastAt) return 'Never';
  const time = <Time at={lastAt} />;
  return lastRun ? <Link href={`/runs/${lastRun}`}>{time}</Link> : time;
}

function UpcomingTimes({ schedule }: { schedule: Schedule }) {
  const { data, error } = useNextTimes(schedule);
  if (data) return <TimeList times={data.times} timezone={schedule.timezone} />;
  return error && messageOf(error);
}
