/*
 * Makes a fixture by using a built release as people would, and killing it during a commit:
 *   npx tsx test/homes/src/make-fixture.ts RELEASE/dist/cli.js test/homes/VERSION
 * Its key, password and tokens guard nothing.
 */
import { spawn } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN_TOKEN, apiAt } from '@millrace/server/test-server';
import Sqlite from 'better-sqlite3';
import {
  type Notes,
  PASSWORD,
  PUBLIC_URL,
  putCompany,
  replacePaths,
  STORED_ROOT,
  WEBHOOK_SECRET,
  withSqlite,
} from './fixture.ts';
import { FLOWS } from './fixture-flows.ts';

const [command, target] = process.argv.slice(2).map((path) => resolve(path));
if (!command || !target) throw new Error("Give a release's cli.js, and the folder to make.");

const root = realpathSync(mkdtempSync(join(tmpdir(), 'millrace-fixture-')));
const [home, files] = [join(root, 'home'), join(root, 'files')];
const flags = ['--home', home, '--files', files, '--port', '0', '--public-url', PUBLIC_URL];
const server = spawn(process.execPath, [command, 'serve', ...flags], {
  env: { MILLRACE_TOKEN: ADMIN_TOKEN },
});
process.once('exit', () => server.kill());
const [url, setupToken] = await Promise.all([
  firstMatch(server.stdout, /"url":"(.+?)"/),
  firstMatch(server.stderr, /#token=(\S+)/),
]);
const api = apiAt(url);

async function firstMatch(output: NodeJS.ReadableStream, pattern: RegExp): Promise<string> {
  for await (const line of createInterface(output)) {
    const found = pattern.exec(line)?.[1];
    if (found) return found;
  }
  throw new Error('The server ended before it was ready.');
}

async function call(...request: Parameters<typeof api.call>) {
  const reply = await api.call(...request);
  if (reply.status >= 300) throw new Error(`${request[0]} ${request[1]}: ${reply.text}`);
  return reply;
}

/** Gives the editor's API token. */
async function addUsers(): Promise<string> {
  const page = { origin: PUBLIC_URL };
  const owner = { username: 'owner', password: PASSWORD, token: setupToken };
  await call('POST', '/api/setup', owner, page);
  const { body } = await call('POST', '/api/users', { username: 'editor', role: 'editor' });
  const invitation = { token: body.link.split('token=')[1], password: PASSWORD };
  const { headers } = await call('POST', '/api/password-link/use', invitation, page);
  const cookie = headers.getSetCookie().map((each) => each.split(';')[0]);
  const signedIn = { ...page, cookie: cookie.join('; ') };
  return (await call('POST', '/api/tokens', { name: 'deploy' }, signedIn)).body.token;
}

async function addResources(): Promise<void> {
  for (const name of ['crm', 'warehouse']) {
    const settings = { path: `${name}.db` };
    await call('POST', '/api/connections', { name, type: 'sqlite', settings });
  }
  const fields = [{ name: 'id', type: 'integer' }];
  await call('POST', '/api/dictionaries', { name: 'orders', version: 1, fields });
  const body = new FormData();
  body.set('definition', new Blob(['{"key":["site"]}']), 'sites.table.json');
  body.set('file', new Blob(['site,city\nnorth,Tromsø\n']), 'sites.csv');
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const response = await fetch(`${url}/api/tables/sites`, { method: 'PUT', headers, body });
  if (!response.ok) throw new Error(await response.text());
}

async function addFlows(): Promise<void> {
  for (const [id, flow] of Object.entries(FLOWS)) await api.publish(id, flow);
  await api.publish('merged', { name: 'Companies', ...FLOWS.merged });
  await call('POST', '/api/flows/nightly/deactivate');
  await call('PUT', '/api/flows/hooked/webhooks/call/secret', { secret: WEBHOOK_SECRET });
  await call('PUT', '/api/flows/hooked/pins/note', { records: [{ body: { id: 1 } }] });
  await call('PUT', '/api/flows/hooked/grants', { grants: [{ user: 'editor', level: 'viewer' }] });
}

const startRun = async (flow: string) => (await call('POST', `/api/flows/${flow}/runs`, {})).body;

/** Gives the ids of the runs. */
async function addHistory(): Promise<string[]> {
  putCompany(files, 1, 'North', '2026-01-01T00:00:00Z');
  putCompany(files, 2, 'South', '2026-01-02T00:00:00Z');
  const sender = { authorization: `Bearer ${WEBHOOK_SECRET}` };
  const rejected = { id: 'not\0a number', note: 'a NUL \0, a \\0 and 😀' };
  await call('POST', '/hooks/hooked', rejected, sender);
  await startRun('merged');
  const { runs } = (await call('GET', '/api/runs')).body;
  const ids: string[] = runs.map(({ id }: { id: string }) => id);
  for (const id of ids) {
    while (!(await call('GET', `/api/runs/${id}`)).body.endedAt) await sleep(50);
  }
  return ids;
}

async function answersAbout(runs: readonly string[]): Promise<Notes['answers']> {
  const paths = [
    ...['users', 'tokens', 'connections', 'connections/crm', 'dictionaries/orders'],
    ...['tables/sites/rows', 'flows/merged/versions/1', 'flows/merged/pointers'],
    ...['webhooks', 'rejects', 'grants', 'pins'].map((part) => `flows/hooked/${part}`),
    ...['merged', 'hooked', 'nightly'].flatMap((flow) => [
      `flows/${flow}`,
      `flows/${flow}/versions`,
      `runs?flow=${flow}`,
    ]),
    ...runs.flatMap((id) => [`runs/${id}`, `runs/${id}/logs`]),
  ];
  const answers: Notes['answers'] = {};
  for (const path of paths) answers[`/api/${path}`] = (await call('GET', `/api/${path}`)).body;
  return answers;
}

/** Leaves one run running with its commit pending, and another queued behind it. */
async function killDuringCommit(): Promise<void> {
  const blocker = new Sqlite(join(files, 'warehouse.db')).exec('begin immediate');
  await startRun('loaded');
  await startRun('loaded');
  const findIntent = (store: Sqlite.Database) =>
    store.prepare('select id from attempts where intent is not null').get();
  while (!withSqlite(join(home, 'millrace.db'), findIntent)) await sleep(50);
  server.kill('SIGKILL');
  // This lock is given only once the server's workers have ended too.
  withSqlite(join(home, 'millrace.db'), (store) =>
    store.exec('pragma locking_mode = exclusive; begin exclusive; commit'),
  );
  blocker.close();
}

const token = await addUsers();
await addResources();
await addFlows();
const notes: Notes = { token, answers: await answersAbout(await addHistory()) };
await killDuringCommit();

replacePaths(home, root, STORED_ROOT);
writeFileSync(join(root, 'notes.json'), `${JSON.stringify(notes, null, 2)}\n`);
for (const name of ['.gitignore', 'holders']) rmSync(join(home, name), { recursive: true });
rmSync(target, { recursive: true, force: true });
cpSync(root, target, { recursive: true });
rmSync(root, { recursive: true });
