import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { attachmentOf, type Fields, z } from '@millrace/kit';
import { problemsOf, runBlocks } from '@millrace/testing';
import { connectionsTo, findingsOf, type Row, sinkScenarios } from '@millrace/testing/connectors';
import { Traffic } from '@millrace/testing/connectors/fakes/traffic';
import { findMailpit, startMailServer } from '@millrace/testing/mailpit';
import { describe, expect, it, onTestFinished } from 'vitest';
import { notifyBlocks as blocks } from '../index.ts';
import { smtpConnection } from './connection.ts';

const hasMailpit = (await findMailpit()) !== undefined;
const PLAIN = { connection: 'mail', to: 'ops@example.com', subject: 'Hello', text: 'Hello' };

async function accountAt(port: number, more: object = {}) {
  const connections = await connectionsTo(smtpConnection, {
    host: '127.0.0.1',
    port,
    security: 'none',
    from: 'reports@example.com',
    retry: { times: 2, delaySeconds: 0 },
    ...more,
  });
  return {
    connections,
    send: (settings: object, record: Fields = {}) =>
      runBlocks(
        { mail: { type: 'email.send', with: { ...PLAIN, ...settings }, onError: 'warn' } },
        { blocks, connections, record },
      ),
  };
}

async function mailpit(more: object = {}) {
  const server = await startMailServer();
  onTestFinished(server.stop);
  const { port, username, password } = new URL(server.url);
  return { ...server, ...(await accountAt(Number(port), { username, password, ...more })) };
}

describe.skipIf(!hasMailpit)('email.send (needs mailpit)', () => {
  it('sends text, escaped HTML and attachments to every recipient', async () => {
    const { send, received } = await mailpit();
    const file = attachmentOf('../Städte.csv', 'text/csv', Buffer.from('a,b\n'));
    const { status } = await send(
      {
        to: '{{ owners }}',
        cc: ['c@example.com', '{{ absent }}'],
        bcc: 'd@example.com',
        subject: 'Über {{ name }}',
        text: '{{ name }}',
        html: '<p title="{{ name }}">{{ name }}</p>',
        attachments: 'file',
      },
      { owners: ['a@example.com', 'b@example.com'], name: '"><b>', file },
    );
    expect(status).toBe('succeeded');
    expect(await received()).toMatchObject([
      {
        from: 'reports@example.com',
        recipients: ['a@example.com', 'b@example.com', 'c@example.com', 'd@example.com'],
        subject: 'Über "><b>',
        text: '"><b>',
        html: '<p title="&quot;&gt;&lt;b&gt;">&quot;&gt;&lt;b&gt;</p>',
        attachments: [{ name: 'Städte.csv', mediaType: 'text/csv', text: 'a,b\n' }],
      },
    ]);
  });

  it('lets no value add a header or a recipient', async () => {
    const { send, received } = await mailpit();
    const added = 'x\r\nBcc: other@example.com\r\nX-Added: 1';
    const file = { name: added, mediaType: `text/${added}`, base64: 'YQ==' };
    const settings = { subject: '{{ added }}', text: '.\r\n{{ added }}', attachments: 'file' };
    await send(settings, { added, file });
    for (const to of ['a@example.com, b@example.com', `a@example.com${added}`, '']) {
      expect((await send({ to: '{{ to }}' }, { to })).blocks.mail?.rejected).toBe(1);
    }
    const mails = await received();
    expect(mails).toMatchObject([
      { recipients: ['ops@example.com'], subject: 'x Bcc: other@example.com X-Added: 1' },
    ]);
    expect(mails[0]?.headerNames).not.toContain('X-Added');
  });

  it('rejects a record whose recipients are all refused, and warns if some are', async () => {
    const { send, received } = await mailpit();
    const none = await send({ to: 'a@example.org' });
    const some = await send({ to: ['a@example.org', 'b@example.com'] });
    expect([none.blocks.mail?.rejected, some.blocks.mail?.rejected]).toEqual([1, 0]);
    expect([some.status, (await received()).length]).toEqual(['warned', 1]);
  });

  it.each(['starttls', 'tls'])(
    'with %s, sends nothing to a server without TLS',
    async (security) => {
      const { send, received } = await mailpit({ security });
      expect((await send({})).error?.message).toContain('Cannot send email through');
      expect(await received()).toEqual([]);
    },
  );

  it('is verified without a message', async () => {
    const account = await mailpit();
    expect(await findingsOf(smtpConnection, account)).toMatchObject([{ outcome: 'passed' }]);
    expect(await account.received()).toEqual([]);
  });
});

/** Answers the end of each message as `endingFor` says, and hangs up where that gives nothing. */
async function smtpServer(endingFor: (subject: string) => string | undefined) {
  const server = createServer((socket) => {
    let isInMessage = false;
    let subject = '';
    socket.write('220 Ready\r\n');
    const lines = createInterface(socket).on('error', () => {});
    lines.on('line', (line) => {
      if (!isInMessage) {
        isInMessage = line === 'DATA';
        socket.write(isInMessage ? '354 Go on\r\n' : '250 OK\r\n');
      } else if (line.startsWith('Subject: ')) subject = line.slice('Subject: '.length);
      else if (line === '.') {
        const ending = endingFor(subject);
        socket.end(ending ? `${ending}\r\n` : '');
      }
    });
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return { server, ...z.object({ port: z.int() }).parse(server.address()) };
}

async function moodyServer(endings: string[]) {
  const seen = { messages: 0 };
  const { server, port } = await smtpServer(() => endings[seen.messages++]);
  return { server, seen, ...(await accountAt(port)) };
}

sinkScenarios({
  type: 'email.send',
  settings: { to: PLAIN.to, subject: '{{ key }}:{{ name }}', text: PLAIN.text },
  batchSize: 2,
  recordOf: ({ key, name }) => ({ key, name }),
  lacks: { key: true, quota: true, expiringTokens: true },
  async setUp() {
    const traffic = new Traffic({ throttled: { status: 451 } });
    const taken: Row[] = [];
    const { port } = await smtpServer((subject) => {
      if (traffic.toThrottle > 0) {
        traffic.toThrottle--;
        traffic.refusals++;
        return '451 Slow down';
      }
      const [key, name = ''] = subject.split(':');
      taken.push({ key: Number(key), name });
      return '250 Taken';
    });
    const { connections } = await accountAt(port, { retry: { times: 3, delaySeconds: 0 } });
    return { blocks, connections, traffic, rows: () => taken, expireTokens() {} };
  },
});

describe('email.send', () => {
  it('tries again when told to try later', async () => {
    const { send, seen } = await moodyServer(['451 Later', '250 Taken']);
    expect([(await send({})).status, seen.messages]).toEqual(['succeeded', 2]);
  });

  it('does not repeat a message that may have been taken', async () => {
    const { send, seen } = await moodyServer([]);
    expect((await send({})).error?.message).toContain('It was not sent again');
    expect(seen.messages).toBe(1);
  });

  it('fails the run once the server has stayed down', async () => {
    const { send, server } = await moodyServer([]);
    server.close();
    expect((await send({})).error?.message).toMatch(/ECONNREFUSED.*after 3 attempts/);
  });

  it('needs a body', () => {
    const { text: _text, ...settings } = PLAIN;
    expect(problemsOf({ mail: { type: 'email.send', with: settings } }, { blocks })).toEqual([
      expect.stringContaining('Give "text", "html" or both.'),
    ]);
  });
});
