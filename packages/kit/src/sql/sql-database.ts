import type { Changes, DatabaseCall } from '../database.ts';
import { applyChanges } from './apply-changes.ts';
import type { Session } from './session.ts';
import { SessionDatabase, type SessionSource } from './session-database.ts';

export type Driver = SessionSource<Session>;

/** A `Database` for any driver that has sessions and transactions. */
export class SqlDatabase extends SessionDatabase<Session> {
  apply(changes: Changes, call: DatabaseCall): Promise<void> {
    return applyChanges(changes, () => this.connect(call, 'write'), this.driver.dialect, call);
  }
}
