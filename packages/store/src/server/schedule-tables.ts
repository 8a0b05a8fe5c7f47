/* Times are Unix milliseconds, by the server's clock. */

export interface ScheduleRow {
  flow: string;
  /** The trigger's. */
  name: string;
  /** Its expression or interval, and its zone. */
  timing: string;
  is_on: number;
  /** No tick up to this time is still to fire. */
  handled_until: number;
  last_tick: number | null;
  last_run_id: string | null;
}

/** Kept for flows that have notices. */
export interface HealthRow {
  flow: string;
  is_failing: number;
  /** Null unless the flow is watched for silence. */
  no_success_since: number | null;
  is_silence_told: number;
}

/** One notice for one recipient. */
export interface NoticeRow {
  id: string;
  flow: string;
  /** Orders a flow's notices. */
  position: number;
  /** JSON, like `notice`. */
  recipient: string;
  notice: string;
  status: 'waiting' | 'sent' | 'failed';
  tries: number;
  /** Why the last try failed. */
  error: string | null;
  created_at: number;
  /** The next try is no earlier. */
  due_at: number | null;
  ended_at: number | null;
}

export interface ScheduleTables {
  schedules: ScheduleRow;
  flow_health: HealthRow;
  notices: NoticeRow;
}
