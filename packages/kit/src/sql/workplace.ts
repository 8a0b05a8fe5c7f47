import { Binder } from './binder.ts';
import type { Bind, Dialect } from './dialect.ts';
import { hasRows, type Session } from './session.ts';

/**
 * Where a commit's parts are applied. `run` acts at once, so it is only for staged rows and for
 * what runs ahead of the transaction. A `change` may wait until all the others are known.
 */
export interface Workplace extends Pick<Session, 'run' | 'describe' | 'parentsOf' | 'stage'> {
  /** The table for the rows of the nth load. */
  stagedName(position: number): string;
  /** Gives no promise if there is nothing to wait for. */
  change(write: (bind: Bind) => string): Promise<unknown> | undefined;
  /** False only if the table is sure to be empty after the changes so far. */
  mayHaveRows(table: string): Promise<boolean>;
  /** Drops a staged table once the changes so far are made. */
  release(staged: string): Promise<unknown>;
}

export function runBound(
  write: (bind: Bind) => string,
  session: Pick<Session, 'run'>,
  dialect: Dialect,
) {
  const binder = new Binder(dialect);
  return session.run(write(binder.bind), binder.values);
}

/** In a session's open transaction, everything acts at once. */
export function workplaceIn(session: Session, dialect: Dialect): Workplace {
  return {
    run: (sql, values) => session.run(sql, values),
    describe: (table) => session.describe(table),
    parentsOf: (table) => session.parentsOf(table),
    stage: (staging) => session.stage(staging),
    stagedName: (position) => `${dialect.temporaryPrefix ?? ''}millrace_incoming_${position}`,
    change(write) {
      if (!session.changeAtOnce) return runBound(write, session, dialect);
      const binder = new Binder(dialect);
      session.changeAtOnce(write(binder.bind), binder.values);
      return undefined;
    },
    mayHaveRows: (table) => hasRows(table, session),
    release: (staged) => session.run(dialect.dropTemporary(staged)),
  };
}
