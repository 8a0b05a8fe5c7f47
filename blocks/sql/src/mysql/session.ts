import { createHash } from 'node:crypto';
import type { Column, Value } from '@millrace/kit';
import {
  type Bindable,
  bytesInCell,
  type Cell,
  type Driver,
  ROW_FACTS,
  type Rows,
  type Session,
  SqlError,
  type Staging,
  spooledRows,
  type TableName,
} from '@millrace/kit/sql';
import { addressOf } from '../connections/server.ts';
import { MOST_PAGE_BYTES, sizeOf } from '../page-size.ts';
import { describeTable, listTables, parentsOf } from './catalog.ts';
import { mysqlDialect } from './dialect.ts';
import { Link, type MysqlServer } from './link.ts';
import { newTypes } from './types.ts';

/** A statement takes at most 65,535. A much smaller batch is freed while that is still cheap. */
const BATCH_VALUES = 4000;
const LOCK_SECONDS = 86_400;
const { quote } = mysqlDialect;

export function mysqlDriver(server: MysqlServer): Driver {
  return {
    dialect: mysqlDialect,
    addressOf: () => addressOf('mysql', server),
    connect: async () => new MysqlSession(await Link.open(server), server.database),
  };
}

class MysqlSession implements Session {
  constructor(
    private readonly link: Link,
    private readonly database: string,
  ) {}

  get isReusable(): boolean {
    return this.link.isOpen;
  }

  async run(sql: string, values?: readonly Bindable[]): Promise<Value[][]> {
    return (await this.link.run(sql, values)).rows;
  }

  async *read(sql: string, values: readonly Bindable[]): AsyncIterable<Rows> {
    await this.run('START TRANSACTION READ ONLY');
    yield* this.link.stream(sql, values);
    await this.rollBack();
  }

  /** Its locks last as long as the session, so they also cover tables that are made on the way. */
  async begin(locks: readonly string[]): Promise<void> {
    for (const name of locks) {
      // All of a server's databases share these names, which have at most 64 characters.
      const digest = createHash('sha256').update(`${this.database} ${name}`).digest('base64url');
      const [answer] = await this.run('SELECT GET_LOCK(?, ?)', [digest, LOCK_SECONDS]);
      if (answer?.[0] !== 1) throw new SqlError(`Another load still has the ${name}.`, true);
    }
    await this.run('START TRANSACTION');
  }

  async rollBack(): Promise<void> {
    await this.run('ROLLBACK');
  }

  describe(table: TableName) {
    return describeTable(table, this.link);
  }

  parentsOf(table: TableName) {
    return parentsOf(table, this.link);
  }

  tables() {
    return listTables(this.link);
  }

  typesForNew(keyParts: number) {
    return newTypes(keyParts, this.link.isMariaDb);
  }

  /** By INSERT: LOAD DATA LOCAL is off by default, and cuts a value to fit with only a warning. */
  async stage({ name, like, columns, loaded, load }: Staging): Promise<void> {
    const { row, cursor, given } = ROW_FACTS;
    // The outer join gives the columns their types and collations, but lets them be null.
    await this.run(
      `CREATE TEMPORARY TABLE ${name} (${row} BIGINT, ${cursor} DOUBLE, ${given} TEXT)
       SELECT ${columns.map((column) => `target.${quote(column.name)}`)}
       FROM (SELECT 1) AS one LEFT JOIN ${like} AS target ON FALSE LIMIT 0`,
    );

    const listed = [row, cursor, given, ...loaded.map((column) => quote(column.name))];
    const converters = [asText, asText, asText, ...loaded.map(converterOf)];
    const placeholders = `(${listed.map(() => '?')})`;
    let values: Bindable[] = [];
    let bytes = 0;
    let sending: Promise<unknown> = Promise.resolve();
    const send = async () => {
      await sending;
      const rows = Array(values.length / listed.length).fill(placeholders);
      // The server works on this batch while the next is read.
      sending = this.run(`INSERT INTO ${name} (${listed}) VALUES ${rows}`, values);
      sending.catch(() => undefined);
      values = [];
      bytes = 0;
    };
    for await (const rows of spooledRows(load)) {
      for (const cells of rows) {
        converters.forEach((convert, at) => {
          const cell = cells[at] ?? null;
          values.push(cell === null ? null : convert(cell));
        });
        bytes += sizeOf(cells);
        if (values.length >= BATCH_VALUES || bytes >= MOST_PAGE_BYTES) await send();
      }
    }
    if (values.length > 0) await send();
    await sending;
  }

  close(): Promise<void> {
    return this.link.close();
  }
}

type Convert = (cell: NonNullable<Cell>) => Bindable;

const asText: Convert = (cell) => cell;

function converterOf({ holds }: Column): Convert {
  if (holds.type === 'boolean') return (cell) => Number(cell === 'true');
  if (holds.type === 'bytes') return bytesInCell;
  return holds.type === 'datetime' ? mysqlDialect.timeText : asText;
}
