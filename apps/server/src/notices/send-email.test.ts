import { listNotices } from '@millrace/store/server/outbox';
import { findMailpit, startMailServer } from '@millrace/testing/mailpit';
import { describe, expect, it, onTestFinished } from 'vitest';
import { testRig } from '../schedules/test-rig.ts';

const hasMailpit = (await findMailpit()) !== undefined;

async function mailing(email: string, name: string) {
  const mailServer = await startMailServer();
  onTestFinished(mailServer.stop);
  const rig = await testRig('2027-01-01', {
    MILLRACE_SMTP_URL: mailServer.url,
    MILLRACE_SMTP_FROM: 'Millrace <millrace@example.com>',
  });
  await rig.publish('sync', { name, notices: { to: [{ email }] } });
  const stored = () => listNotices(rig.database, 'sync', { limit: 10 });
  return { ...rig, mailServer, stored };
}

describe.skipIf(!hasMailpit)('email (needs mailpit)', () => {
  it('tells of a failure and of the recovery', async () => {
    const { run, mailServer } = await mailing('ops@example.com', 'Städte');
    const id = await run('sync', 'failed', { error: 'The disk is full.' });
    await run('sync', 'succeeded');
    const [failure, ...others] = await mailServer.received();
    expect(failure).toMatchObject({
      from: 'millrace@example.com',
      recipients: ['ops@example.com'],
      subject: 'Millrace: "Städte" failed',
    });
    expect(failure?.text).toContain('The disk is full.');
    expect(failure?.text).toContain(`https://millrace.example.com/runs/${id}`);
    expect(others).toMatchObject([{ subject: 'Millrace: "Städte" has recovered' }]);
  });

  it("keeps users' text out of the headers and the SMTP dialogue", async () => {
    const { run, mailServer } = await mailing('ops@example.com', 'a\r\nX-Added: 1');
    await run('sync', 'failed', { error: 'b\r\n.\r\nBcc: other@example.com' });
    const mails = await mailServer.received();
    expect(mails).toMatchObject([
      { subject: 'Millrace: "a X-Added: 1" failed', recipients: ['ops@example.com'] },
    ]);
    expect(mails[0]?.headerNames).not.toContain('X-Added');
    expect(mails[0]?.text).toContain('Bcc: other@example.com');
  });

  it('gives up on an address that the server refuses', async () => {
    const { run, stored } = await mailing('ops@example.org', 'Sync');
    await run('sync', 'failed');
    expect(await stored()).toMatchObject([
      { status: 'failed', error: expect.stringContaining('550') },
    ]);
  });

  it('waits for a server that is down', async () => {
    const { run, stored, mailServer } = await mailing('ops@example.com', 'Sync');
    await mailServer.stop();
    await run('sync', 'failed');
    expect(await stored()).toMatchObject([
      { status: 'waiting', error: expect.stringContaining('ECONNREFUSED') },
    ]);
  });
});
