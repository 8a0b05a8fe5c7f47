import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { temporaryFolder } from '@millrace/testing';
import { FakeDropbox } from '@millrace/testing/storage';
import { behindProxy } from '@millrace/testing/storage/scenarios';
import { expect, test, vi } from 'vitest';
import { ADMIN_TOKEN, testServer } from '../test-server.ts';

const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
const at = (path: string) => `/api/files/content?path=${encodeURIComponent(path)}`;

test('uploads, lists, downloads and deletes a file', async () => {
  const { call, url, settings } = await testServer();
  const body = randomBytes(3_000_000);
  const uploaded = await fetch(url + at('in/på.html'), { method: 'PUT', headers, body });
  expect(await uploaded.json()).toMatchObject({ path: 'in/på.html', size: body.length });
  expect((await call('GET', '/api/files')).body.files).toMatchObject([{ path: 'in/på.html' }]);
  expect((await call('GET', '/api/files?recursive=false')).body.files).toEqual([]);

  const download = await fetch(url + at('in/på.html'), { headers });
  expect(body.equals(Buffer.from(await download.arrayBuffer()))).toBe(true);
  expect(Object.fromEntries(download.headers)).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': expect.stringMatching(/^attachment/),
    'content-security-policy': expect.stringContaining('sandbox'),
    'x-content-type-options': 'nosniff',
  });

  expect((await call('PUT', at('in/på.html'), 'new')).status).toBe(409);
  await call('PUT', `${at('in/på.html')}&overwrite=true`, 'new');
  expect(readFileSync(join(settings.files, 'in/på.html'), 'utf8')).toBe('new');
  expect((await call('DELETE', at('in/på.html'))).status).toBe(204);
  expect((await call('GET', at('in/på.html'))).status).toBe(404);
});

test('keeps to the files folder, and out of a home inside it', async () => {
  const files = temporaryFolder();
  const { call } = await testServer({ files, home: join(files, 'home') });
  for (const path of ['../a.txt', 'home/millrace.db', '/proc/self/environ', 'a\0b']) {
    expect((await call('GET', at(path))).status, path).toBe(400);
    expect((await call('PUT', at(path), 'text')).status, path).toBe(400);
    expect((await call('DELETE', at(path))).status, path).toBe(400);
  }
  expect((await call('GET', '/api/files')).body.files).toEqual([]);
  expect((await call('GET', '/api/files?folder=..')).body.error).toContain('outside');
});

test('an upload that is too large or cut off leaves nothing', async () => {
  const { url, settings } = await testServer({ environment: { MILLRACE_UPLOAD_MEGABYTES: '1' } });
  const received = () => readdirSync(join(settings.home, 'uploads'));
  const begin = () => request(url + at('a.bin'), { method: 'PUT', headers }).on('error', () => {});

  const large = begin();
  large.write(Buffer.alloc(1_100_000));
  expect(await new Promise((done) => large.on('response', done))).toHaveProperty('statusCode', 413);
  large.destroy();

  const cut = begin();
  cut.write('half');
  await vi.waitFor(() => expect(received()).toHaveLength(1));
  cut.destroy();
  await vi.waitFor(() => expect(received()).toEqual([]));
  expect(readdirSync(settings.files)).toEqual([]);
});

test('reaches the files of a storage connection, and none outside its prefix', async () => {
  const { call, settings: server } = await testServer();
  const dropbox = new FakeDropbox();
  const { clientId, clientSecret, refreshToken } = dropbox.accounts.user;
  const { origin: endpoint } = await behindProxy(dropbox);
  const account = { appKey: clientId, appSecret: clientSecret, refreshToken };
  const settings = { ...account, endpoint, prefix: 'crm' };
  await call('POST', '/api/connections', { name: 'box', type: 'dropbox', settings });
  const inBox = (path: string) => `${at(path)}&connection=box`;

  expect((await call('PUT', inBox('a.csv'), 'id\n1\n')).body).toMatchObject({ size: 5 });
  expect((await call('GET', inBox('a.csv'))).text).toBe('id\n1\n');
  expect((await call('GET', inBox('../a.csv'))).status).toBe(400);
  expect((await call('POST', '/api/connections/box/test')).body.message).toContain('crm/a.csv');
  expect(readdirSync(server.files)).toEqual([]);
  await call('DELETE', inBox('a.csv'));
  expect((await call('GET', '/api/files?connection=box')).body.files).toEqual([]);
});
