import { SqlApiTokens } from '@millrace/store/server/access-tokens';
import { SqlUsers } from '@millrace/store/server/access-users';
import type { ServerCore } from '../services.ts';
import { AuditLog } from './audit-log.ts';
import { Grants } from './grants.ts';
import { Sessions } from './sessions.ts';
import { Throttle } from './throttle.ts';

/** What the routes of this folder share. */
export interface Accounts extends ServerCore {
  readonly users: SqlUsers;
  readonly sessions: Sessions;
  readonly tokens: SqlApiTokens;
  readonly grants: Grants;
  readonly throttle: Throttle;
  readonly auditLog: AuditLog;
}

export async function openAccounts(core: ServerCore): Promise<Accounts> {
  const { database } = core.store;
  const grants = new Grants(core);
  await grants.load();
  core.copies.keep('grants', () => grants.load());
  return {
    ...core,
    users: new SqlUsers(database),
    sessions: new Sessions(core),
    tokens: new SqlApiTokens(database),
    grants,
    throttle: new Throttle(database, core.clock),
    auditLog: new AuditLog(database, core.clock),
  };
}
