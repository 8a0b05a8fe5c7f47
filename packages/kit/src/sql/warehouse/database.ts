import type { Changes, DatabaseCall } from '../../database.ts';
import { SessionDatabase, type SessionSource } from '../session-database.ts';
import { Commit } from './commit.ts';
import type { WarehouseDialect } from './dialect.ts';
import type { WarehouseSession } from './session.ts';

interface WarehouseDriver extends SessionSource<WarehouseSession> {
  dialect: WarehouseDialect;
}

export class WarehouseDatabase extends SessionDatabase<WarehouseSession> {
  constructor(protected override readonly driver: WarehouseDriver) {
    super(driver);
  }

  async apply(changes: Changes, call: DatabaseCall): Promise<void> {
    call.signal.throwIfAborted();
    const session = await this.connect(call, 'write');
    const close = () => session.close();
    call.signal.addEventListener('abort', close);
    try {
      await new Commit(changes, session, this.driver.dialect, call).run();
    } finally {
      call.signal.removeEventListener('abort', close);
      await close();
    }
  }
}
