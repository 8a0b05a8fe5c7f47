import { type Column, textOf, type Value } from '@millrace/kit';
import { type Bindable, quoteTable, type Rows, SqlError, type TableName } from '@millrace/kit/sql';
import {
  allRows,
  checkRowCount,
  type StagingTable,
  WarehouseSession,
} from '@millrace/kit/warehouse';
import type { SnowflakeSettings } from './connection.ts';
import { snowflakeDialect } from './dialect.ts';
import { exactFloatsQuery } from './exact-floats.ts';
import { lowerCaseName } from './names.ts';
import { cellTypeOf, decodeRows } from './results.ts';
import type { SqlApi } from './sql-api.ts';
import { stage } from './stage.ts';
import { NEW_TYPES, sqlTypeOf } from './types.ts';

/** A partition may hold hundreds of thousands of rows, which are decoded only as they are used. */
const PAGE_ROWS = 2000;

export class SnowflakeSession extends WarehouseSession {
  constructor(
    private readonly api: SqlApi,
    private readonly settings: SnowflakeSettings,
  ) {
    super(settings.retry);
  }

  async *read(sql: string, values: readonly Bindable[]): AsyncIterable<Rows> {
    let result = await this.complete(this.api.statement(sql, values));
    const { rowType, numRows } = result.resultSetMetaData;
    const exact = exactFloatsQuery(sql, result);
    if (exact) result = await this.complete(this.api.statement(exact, []));
    const { partitionInfo } = result.resultSetMetaData;
    const types = rowType.map(({ type }) => cellTypeOf(type));
    const columns = rowType.map(({ name }, at) => ({
      name: this.settings.lowerCaseNames ? lowerCaseName(name) : name,
      sqlName: name,
      order: types[at]?.order,
    }));
    yield { columns, rows: [] };

    let count = 0;
    for (let position = 0; position < Math.max(1, partitionInfo.length); position++) {
      const rows =
        position === 0
          ? result.data.splice(0)
          : await this.api.partition(result.statementHandle, position, this.signal);
      count += rows.length;
      for (let start = 0; start < rows.length; start += PAGE_ROWS) {
        yield { columns, rows: decodeRows(rows.slice(start, start + PAGE_ROWS), types) };
      }
    }
    checkRowCount(count, numRows);
  }

  run(sql: string, values: readonly Bindable[] = []): Promise<Value[][]> {
    return allRows(this.read(sql, values));
  }

  async describe(table: TableName) {
    try {
      const found = await this.#records(`DESCRIBE TABLE ${quoteTable(table, snowflakeDialect)}`);
      return { columns: found.map(columnOf) };
    } catch (error) {
      // A missing schema or database has the same code, and must not pass for a table to make.
      if (error instanceof SqlError && /Table '.*' does not exist/.test(error.message)) return;
      throw error;
    }
  }

  typesForNew() {
    return NEW_TYPES;
  }

  stage(staging: StagingTable): Promise<void> {
    return stage(staging, this);
  }

  protected async tableNames(): Promise<string[]> {
    const found = await this.#records('SHOW TERSE OBJECTS IN SCHEMA');
    return found.map((object) => textOf(object.get('name')));
  }

  /** For commands whose columns are to be found by name, as Snowflake adds to them. */
  async #records(sql: string): Promise<Map<string, Value | undefined>[]> {
    const records = [];
    for await (const { columns, rows } of this.read(sql, [])) {
      for (const row of rows) records.push(new Map(columns.map(({ name }, at) => [name, row[at]])));
    }
    return records;
  }
}

function columnOf(facts: ReadonlyMap<string, Value | undefined>): Column {
  return {
    name: textOf(facts.get('name')),
    ...sqlTypeOf(textOf(facts.get('type'))),
    isNullable: facts.get('null?') === 'Y',
    hasDefault: Boolean(facts.get('default')),
    isComputed: Boolean(facts.get('expression')),
  };
}
