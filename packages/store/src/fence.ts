import { RunTakenOver, type RunTry } from '@millrace/kit';
import type { Database, RunRow } from './tables.ts';
import { inTurnOf } from './turns.ts';

type Work<T> = (database: Database) => Promise<T>;

/** The ways in which a run's work changes the store. */
export interface Writer {
  /** A transaction on the rows of the run's own flow. */
  inTurn<T>(work: Work<T>): Promise<T>;
  /** A transaction that may touch any flow's rows. */
  alone<T>(work: Work<T>): Promise<T>;
  /** One statement, which needs no transaction for its own sake. */
  statement<T>(work: Work<T>): Promise<T>;
}

/** For writes in no run's name, and for an embedded store, which takes runs only from the dead. */
export function unfenced(database: Database): Writer {
  const alone = <T>(work: Work<T>) => database.transaction().execute(work);
  return { inTurn: alone, alone, statement: (work) => work(database) };
}

/** Lets one try of a run write for as long as the run is still its own. */
export class Fence implements Writer {
  /** A run that was never queued has no row until its first write. */
  #hasRow: boolean;

  constructor(
    private readonly database: Database,
    private readonly run: RunTry,
    private readonly holder: string,
    private readonly onTakenOver?: (error: Error) => void,
  ) {
    this.#hasRow = run.tries !== undefined;
  }

  inTurn<T>(work: Work<T>): Promise<T> {
    return inTurnOf(this.database, this.run.flow, (transaction) => this.#pass(transaction, work));
  }

  alone<T>(work: Work<T>): Promise<T> {
    return this.database.transaction().execute((transaction) => this.#pass(transaction, work));
  }

  statement<T>(work: Work<T>): Promise<T> {
    return this.inTurn(work);
  }

  async check(database = this.database): Promise<void> {
    const row = await holdingOf(database, this.run.id);
    if (row ? isHeld(row, this.run, this.holder) : !this.#hasRow) return;
    const error = new RunTakenOver();
    this.onTakenOver?.(error);
    throw error;
  }

  /** A run is taken in its flow's turn or alone, so never between the check and the commit. */
  async #pass<T>(transaction: Database, work: Work<T>): Promise<T> {
    await this.check(transaction);
    const result = await work(transaction);
    this.#hasRow = true;
    return result;
  }
}

type Holding = Pick<RunRow, 'status' | 'holder' | 'tries'>;

function holdingOf(database: Database, id: string): Promise<Holding | undefined> {
  const query = database.selectFrom('runs').select(['status', 'holder', 'tries']);
  return query.where('id', '=', id).executeTakeFirst();
}

function isHeld(row: Holding, { tries = 0 }: RunTry, holder: string): boolean {
  return row.status === 'running' && row.holder === holder && row.tries === tries;
}
