import { asList, DataError, FatalError, isFields, parseJson } from '@millrace/values';
import type { Changes, Script } from '../database.ts';
import { RefusedError } from '../transaction.ts';
import { rendererOf } from './binder.ts';
import type { Bind, Dialect } from './dialect.ts';
import { orderLoads } from './load-order.ts';
import { LoadMerger } from './merge-load.ts';
import { SqlError } from './session.ts';
import { shapeTable } from './shape-table.ts';
import { linePages } from './spooled-rows.ts';
import { parseScript, type Statement, wordsOf } from './statements.ts';
import { runBound, type Workplace } from './workplace.ts';

export function isRefusal(error: unknown): boolean {
  if (error instanceof SqlError) return !error.isTransient;
  return error instanceof FatalError || error instanceof DataError;
}

export function refusal(cause: string, block: string | undefined): RefusedError {
  const sentence = cause.replace(/(?<![.?])$/, '.');
  return new RefusedError(`The database refused the changes: ${sentence}`, block);
}

/** The loads and scripts of one commit. */
export class Parts {
  /** Whose part is being applied. */
  block: string | undefined;
  #mergers: LoadMerger[] = [];

  constructor(
    private readonly changes: Changes,
    private readonly place: Workplace,
    private readonly dialect: Dialect,
  ) {}

  /** Makes tables and columns, which not every database can roll back. */
  async shape(): Promise<void> {
    const { changes, place, dialect } = this;
    const made = new Set<string>();
    this.#mergers = [];
    for (const ordered of await orderLoads(changes.loads, place, dialect)) {
      const { load } = ordered;
      this.block = load.block;
      // A table that several loads would make has the columns of them all.
      const mayAddColumns = load.mayAddColumns || made.has(load.table);
      const target = await shapeTable({ ...load, mayAddColumns }, place, dialect);
      if (target.wasMade) made.add(load.table);
      this.#mergers.push(new LoadMerger(ordered, this.#mergers.length, target, place, dialect));
    }
    if (dialect.rollsBackTables) return;
    for (const script of changes.scripts) await this.#runScript(script, 'ahead');
  }

  async apply(): Promise<void> {
    // No load removes what another has just written, and rows go before those that they refer to.
    await this.#step('makeRoom', this.#mergers.toReversed());
    await this.#step('write', this.#mergers);
    await this.#step('finish', this.#mergers.toReversed());
    for (const script of this.changes.scripts) await this.#runScript(script, 'within');
    this.block = undefined;
  }

  async #step(step: 'makeRoom' | 'write' | 'finish', mergers: LoadMerger[]): Promise<void> {
    for (const merger of mergers) {
      this.block = merger.load.block;
      await merger[step]();
    }
  }

  /** A statement that would commit the transaction, but is safe to repeat, runs ahead of it. */
  async #runScript({ block, sql, types, file }: Script, when: 'ahead' | 'within'): Promise<void> {
    const { place, dialect } = this;
    this.block = block;
    const runsAhead = (statement: Statement) =>
      !dialect.rollsBackTables && wordsOf(statement).startsWith('CREATE TABLE IF NOT EXISTS');
    const renderers = parseScript(sql, dialect.syntax)
      .filter((statement) => runsAhead(statement) === (when === 'ahead'))
      .map((statement) => rendererOf(statement, types, dialect));
    for await (const lines of linePages(file)) {
      for (const values of asList(parseJson(`[${lines}]`)).filter(isFields)) {
        for (const render of renderers) {
          const write = (bind: Bind) => render(values, bind);
          const pending = when === 'ahead' ? runBound(write, place, dialect) : place.change(write);
          if (pending) await pending;
        }
        if (when === 'ahead') return;
      }
    }
  }
}
