import { createHash, createPublicKey, randomUUID, verify } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { z } from '@millrace/kit';
import { scanResult } from './snowflake-scan.ts';
import { cellOf, resultTypeOf, runOnSnowflake, SNOWFLAKE, typed } from './snowflake-sql.ts';
import {
  type Fake,
  FakeAccounts,
  type FakeReply,
  type FakeRequest,
  jsonReply,
  Refusal,
  Traffic,
} from './traffic.ts';
import { type Result, StatementFailure, WarehouseTables } from './warehouse-tables.ts';
import { type Work, WorkLog } from './warehouse-work.ts';

const MOST_REQUEST_BYTES = 1024 * 1024;
const CONTEXT = { database: 'RESEARCH', schema: 'PUBLIC', warehouse: 'LOADING' };
const BOUND_TYPES = {
  FIXED: 'NUMBER',
  REAL: 'FLOAT',
  TEXT: 'VARCHAR',
  BOOLEAN: 'BOOLEAN',
  BINARY: 'BINARY',
};

const submission = z.strictObject({
  statement: z.string(),
  database: z.string(),
  schema: z.string(),
  warehouse: z.string().optional(),
  role: z.string().optional(),
  parameters: z.strictObject({
    timezone: z.literal('UTC'),
    multi_statement_count: z.literal('1'),
    rows_per_resultset: z.int().optional(),
  }),
  bindings: z
    .record(
      z.string().regex(/^[1-9]\d*$/),
      z.strictObject({
        type: z.enum(['FIXED', 'REAL', 'TEXT', 'BOOLEAN', 'BINARY']),
        value: z.string().nullable(),
      }),
    )
    .default({}),
});

const claims = z.object({ iss: z.string(), sub: z.string(), iat: z.number(), exp: z.number() });

const failure = (status: number, code: string, message: string) =>
  jsonReply(status, { code, message });

/** Snowflake's SQL API, for one account with one user and one schema. */
export class FakeSnowflake implements Fake {
  readonly tables = new WarehouseTables(SNOWFLAKE);
  readonly work = new WorkLog();
  readonly traffic = new Traffic({
    throttled: failure(429, '390505', 'Too many requests.'),
    quotaSpent: failure(
      422,
      '090073',
      "Warehouse 'LOADING' cannot be resumed because resource monitor 'MONTHLY' has exceeded its quota.",
    ),
  });
  readonly accessToken = `token-${randomUUID()}`;
  readonly privateKey = new FakeAccounts().serviceAccount.privateKey;
  readonly conflict = 'Statement aborted because the number of waiters for this lock exceeds 20.';
  pageRows = 5000;
  /** The user's ROWS_PER_RESULTSET, in which 0 is no limit. */
  usualMostRows = 0;
  readonly #handles = new Map<string, Work>();
  readonly #requests = new Map<string, string>();

  settingsAt(origin: string) {
    return {
      account: 'xy12345.eu-west-1',
      user: 'loader',
      privateKey: this.privateKey,
      warehouse: 'loading',
      database: 'research',
      lowerCaseNames: true,
      endpoint: origin,
      retry: { delaySeconds: 0 },
    };
  }

  answer(request: FakeRequest): FakeReply {
    const { method, url, headers } = request;
    if (!/^\w+\/\d/.test(headers['user-agent'] ?? '')) return failure(400, '391903', 'User-Agent');
    if (!this.#isSignedIn(request)) return failure(401, '390144', 'JWT token is invalid.');
    this.traffic.admit(request);
    if (method === 'POST' && url.pathname === '/api/v2/statements') return this.#submit(request);

    const [, handle = '', cancel] =
      /^\/api\/v2\/statements\/([\w-]+)(\/cancel)?$/.exec(url.pathname) ?? [];
    const work = this.#handles.get(handle);
    if (!work) return failure(404, '000709', 'Statement not found');
    if (method !== (cancel ? 'POST' : 'GET')) return { status: 405 };
    if (!cancel) return this.#status(handle, work, Number(url.searchParams.get('partition')));
    work.cancel();
    return jsonReply(200, { statementHandle: handle, message: 'successfully canceled' });
  }

  #submit({ url, headers, body }: FakeRequest): FakeReply {
    if (headers['content-type'] !== 'application/json') return { status: 415 };
    const { statement, bindings, ...given } = submission.parse(JSON.parse(`${body}`));
    const requestId = z.uuid().parse(url.searchParams.get('requestId'));
    const earlier = this.#requests.get(requestId);
    // Only a statement that has succeeded is promised not to run again.
    const outcome = this.#handles.get(earlier ?? '')?.outcome;
    const hasSucceeded = outcome && !(outcome instanceof StatementFailure);
    if (earlier && hasSucceeded && url.searchParams.get('retry') === 'true')
      return running(earlier);

    const { work, losesReply } = this.work.accept(statement, () => {
      for (const key of ['database', 'schema', 'warehouse'] as const) {
        if (given[key] === CONTEXT[key]) continue;
        throw new StatementFailure(`The ${key} '${given[key]}' does not exist or not authorized.`);
      }
      const size = Object.values(bindings).reduce((sum, { value }) => sum + `${value}`.length, 0);
      if (statement.length + size > MOST_REQUEST_BYTES) throw new StatementFailure('Too large');
      const bound = Object.values(bindings).map(({ type, value }) =>
        typed(BOUND_TYPES[type], value),
      );
      const { columns, rows } =
        scanResult(statement, (handle) => this.#handles.get(handle)?.outcome) ??
        runOnSnowflake(this.tables, statement, bound);
      const mostRows = given.parameters.rows_per_resultset ?? this.usualMostRows;
      return { columns, rows: mostRows > 0 ? rows.slice(0, mostRows) : rows };
    });
    const handle = randomUUID();
    this.#handles.set(handle, work);
    this.#requests.set(requestId, handle);
    if (losesReply) throw new Refusal({ status: 504 });
    const isAsync = url.searchParams.get('async') === 'true';
    return isAsync ? running(handle) : this.#status(handle, work, 0);
  }

  #status(statementHandle: string, work: Work, partition: number): FakeReply {
    const outcome = work.poll();
    if (!outcome) return running(statementHandle);
    if (outcome instanceof StatementFailure) {
      const { line, message } = outcome;
      const place = `Uncaught exception of type 'STATEMENT_ERROR' on line ${line} at position 0 : `;
      return failure(422, '002003', (line ? place : 'SQL compilation error:\n') + message);
    }
    const { columns, rows } = outcome;
    const data = rows
      .slice(partition * this.pageRows, (partition + 1) * this.pageRows)
      .map((row) => columns.map(({ type }, at) => cellOf(row[at], type)));
    if (partition === 0) {
      return jsonReply(200, { statementHandle, resultSetMetaData: this.#metadata(outcome), data });
    }
    return jsonReply(200, gzipSync(JSON.stringify({ data })), { 'content-encoding': 'gzip' });
  }

  #metadata({ columns, rows }: Result) {
    const length = Math.ceil(rows.length / this.pageRows);
    return {
      format: 'jsonv2',
      numRows: rows.length,
      rowType: columns.map(({ name, type }) => ({ name, type: resultTypeOf(type) })),
      partitionInfo: Array.from({ length }, (_, at) => ({
        rowCount: Math.min(this.pageRows, rows.length - at * this.pageRows),
      })),
    };
  }

  #isSignedIn({ headers }: FakeRequest): boolean {
    const token = /^Bearer (.+)$/.exec(headers.authorization ?? '')?.[1] ?? '';
    const type = headers['x-snowflake-authorization-token-type'];
    if (type === 'PROGRAMMATIC_ACCESS_TOKEN') return token === this.accessToken;
    const [header, payload, signature] = token.split('.').map((p) => Buffer.from(p, 'base64url'));
    if (type !== 'KEYPAIR_JWT' || !signature) return false;
    const { iss, sub, iat, exp } = claims.parse(JSON.parse(`${payload}`));
    const now = Date.now() / 1000;
    const publicKey = createPublicKey(this.privateKey);
    const der = publicKey.export({ type: 'spki', format: 'der' });
    return (
      JSON.parse(`${header}`).alg === 'RS256' &&
      verify('sha256', Buffer.from(token.replace(/\.[^.]*$/, '')), publicKey, signature) &&
      sub === 'XY12345.LOADER' &&
      iss === `${sub}.SHA256:${createHash('sha256').update(der).digest('base64')}` &&
      iat <= now &&
      now < Math.min(exp, iat + 3600)
    );
  }
}

function running(statementHandle: string): FakeReply {
  return jsonReply(202, { code: '333334', message: 'Asynchronous execution.', statementHandle });
}
