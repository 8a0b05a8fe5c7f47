import { writeFile } from 'node:fs/promises';
import { FakeSlack } from '@millrace/testing/connectors/fakes/slack';
import { findMailpit, startMailServer } from '@millrace/testing/mailpit';
import { type Fixture, salesFiles } from '../fixtures.ts';
import type { Job } from '../job.ts';
import { serve } from './fake-service.ts';
import { scripted } from './scripted.ts';

async function channel(rows: number, folder: string): Promise<Fixture> {
  await salesFiles(rows, folder);
  const fake = new FakeSlack();
  const connectionAt = (origin: string) => ({
    type: 'slack',
    url: origin + fake.path,
    waitFactor: 0,
  });
  const takeTexts = () => fake.messages.splice(0).map(({ text }) => text);
  return {
    ...(await serve({ fake, name: 'chat', connectionAt })),
    collect: (file) => writeFile(file, JSON.stringify(takeTexts())),
  };
}

async function mailServer(rows: number, folder: string): Promise<Fixture> {
  await salesFiles(rows, folder);
  const { url, received, clear, stop } = await startMailServer();
  const { hostname: host, port } = new URL(url);
  const connection = {
    type: 'smtp',
    host,
    port: Number(port),
    security: 'none',
    from: 'shop@example.com',
  };
  return {
    inputs: {},
    env: { MILLRACE_CONNECTION_MAIL: JSON.stringify(connection) },
    async collect(file) {
      const mails = (await received()).map(({ subject, text }) => `${subject}: ${text}`);
      await writeFile(file, JSON.stringify(mails));
      await clear();
    },
    close: stop,
  };
}

export const messageJobs: readonly Job[] = [
  scripted('slack-post', 3000, channel),
  {
    ...scripted('email-send', 200, mailServer),
    lacks: async () => ((await findMailpit()) ? undefined : '`mailpit` or `micromamba` on PATH'),
  },
];
