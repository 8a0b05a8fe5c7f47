/* Snowflake's SQL API. Its SDK is left out: on import, that calls cloud metadata addresses. */
import { randomUUID } from 'node:crypto';
import { type ConnectionContext, z } from '@millrace/kit';
import { AccountError } from '@millrace/kit/http';
import { ServiceApi, ServiceError, type WholeReply } from '@millrace/kit/remote';
import { type Bindable, SqlError } from '@millrace/kit/sql';
import { quotaError, type RemoteWork } from '@millrace/kit/warehouse';
import { bindingOf } from './bindings.ts';
import type { SnowflakeSettings } from './connection.ts';
import { settingName } from './names.ts';
import { signIn } from './sign-in.ts';

const STILL_RUNNING = 202;
const TIMED_OUT = 408;
const STATEMENT_FAILED = 422;
const OVER_CREDIT_QUOTA = /resource monitor .* has exceeded its quota/is;
const GAVE_WAY = /\bdeadlock\b|number of waiters for this lock/i;
const QUOTED = /'[^']*'|"[^"]*"/g;

/** It holds too many cells to have each of them checked here. */
const data = z.custom<unknown[][]>((rows) => Array.isArray(rows) && rows.every(Array.isArray));

const resultSet = z.object({
  /** It may be written into a later statement. */
  statementHandle: z.string().regex(/^[\w-]+$/),
  resultSetMetaData: z.object({
    numRows: z.number(),
    rowType: z.array(z.object({ name: z.string(), type: z.string() })),
    partitionInfo: z.array(z.unknown()).default([]),
  }),
  data: data.default([]),
});

export type ResultSet = z.output<typeof resultSet>;

export class SqlApi {
  readonly address: string;
  readonly #api: ServiceApi;
  readonly #origin: string;
  /** Sent with every statement. */
  readonly #context: object;

  constructor(settings: SnowflakeSettings, context: ConnectionContext) {
    const { account, endpoint, warehouse, role, retry } = settings;
    const { tokenType, tokens } = signIn(settings, context);
    const headers = {
      accept: 'application/json',
      'content-type': 'application/json',
      'user-agent': 'Millrace/1.0',
      'x-snowflake-authorization-token-type': tokenType,
    };
    this.#api = new ServiceApi(context, { retry, tokens, headers, explain });
    const host = `${account.replaceAll('_', '-')}.snowflakecomputing.com`;
    this.#origin = new URL(endpoint ?? `https://${host}`).origin;

    const [database, schema] = [settings.database, settings.schema].map(settingName);
    this.address = `snowflake://${account.toLowerCase()}/${database}/${schema}`;
    this.#context = {
      database,
      schema,
      warehouse: warehouse && settingName(warehouse),
      role: role && settingName(role),
      // The user's own defaults might allow several statements, or cut a result short unnoticed.
      parameters: { timezone: 'UTC', multi_statement_count: '1', rows_per_resultset: 0 },
    };
  }

  statement(sql: string, values: readonly Bindable[]): RemoteWork<string, ResultSet> {
    const bindings = Object.fromEntries(values.map((value, at) => [at + 1, bindingOf(value)]));
    const body = { statement: sql, ...this.#context, ...(values.length > 0 && { bindings }) };
    return {
      start: (signal) => this.#submit(JSON.stringify(body), signal),
      poll: async (handle, signal) => {
        const reply = await this.#send('GET', handle, '', signal);
        return reply.status === STILL_RUNNING ? undefined : reply.json(resultSet);
      },
      cancel: (handle, signal) => this.#send('POST', handle, '/cancel', signal),
    };
  }

  async partition(handle: string, position: number, signal: AbortSignal): Promise<unknown[][]> {
    const reply = await this.#send('GET', handle, `?partition=${position}`, signal);
    return reply.json(z.object({ data })).data;
  }

  async #submit(body: string, signal: AbortSignal): Promise<string> {
    const url = new URL(`/api/v2/statements?requestId=${randomUUID()}&async=true`, this.#origin);
    const reply = await this.#api.retrier.run(signal, (retries) => {
      // Only with this does Snowflake look whether it has had the request already.
      if (retries > 0) url.searchParams.set('retry', 'true');
      return this.#api.sendOnce({ method: 'POST', url, body }, signal);
    });
    return reply.json(z.object({ statementHandle: z.string() })).statementHandle;
  }

  #send(method: string, handle: string, rest: string, signal: AbortSignal) {
    const path = `/api/v2/statements/${encodeURIComponent(handle)}${rest}`;
    return this.#api.send({ method, url: new URL(path, this.#origin) }, signal);
  }
}

function explain(reply: WholeReply): Error {
  const { status, headers } = reply;
  const said = reply.tryJson(z.object({ message: z.string() }))?.message.replaceAll('\n', ' ');
  if (status === TIMED_OUT) return new SqlError(said ?? 'The statement timed out.');
  if (status === STATEMENT_FAILED && said !== undefined) {
    // The names and values that a message quotes may hold any words.
    const ownWords = said.replace(QUOTED, "''");
    return OVER_CREDIT_QUOTA.test(ownWords)
      ? quotaError(said, 'as its resource monitor sets')
      : new SqlError(said, GAVE_WAY.test(ownWords));
  }
  const problem = `Snowflake answered ${status}${said ? ` (${said.replace(/\.$/, '')})` : ''}.`;
  if (status !== 401) return new ServiceError(problem, { status, headers });
  const message = `${problem} Check the connection's account and credentials.`;
  return new AccountError({ message, status });
}
