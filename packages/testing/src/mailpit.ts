import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram, requireProgram } from './find-program.ts';
import { freeOrigin, startProgram } from './programs.ts';

const MAILPIT = { name: 'mailpit', condaPackage: 'mailpit' };

export interface Mail {
  from: string;
  /** With those in Cc and Bcc. */
  recipients: string[];
  subject: string;
  text: string;
  html: string;
  attachments: { name: string; mediaType: string; text: string }[];
  headerNames: string[];
}

export interface MailServer {
  /** As `MILLRACE_SMTP_URL` takes it. */
  url: string;
  /** Oldest first. */
  received(): Promise<Mail[]>;
  clear(): Promise<void>;
  stop(): Promise<void>;
}

interface MailpitMessage {
  ID: string;
  From: { Address: string };
  To: { Address: string }[];
  Cc: { Address: string }[] | null;
  Bcc: { Address: string }[] | null;
  Subject: string;
  Text: string;
  HTML: string;
  Attachments: { PartID: string; FileName: string; ContentType: string }[];
}

export function findMailpit(): Promise<string | undefined> {
  return findProgram(MAILPIT);
}

/** Starts a real SMTP server on loopback. It takes mail only for example.com. */
export async function startMailServer(): Promise<MailServer> {
  const program = await requireProgram(MAILPIT);
  const home = await mkdtemp(join(tmpdir(), 'millrace-mailpit-'));
  const [api, smtp] = await Promise.all([freeOrigin(), freeOrigin()]);
  const smtpHost = new URL(smtp).host;
  const stop = await startProgram(program, {
    args: [
      ...['--listen', new URL(api).host, '--smtp', smtpHost],
      ...['--database', join(home, 'mail.db')],
      ...['--smtp-allowed-recipients', '@example\\.com$'],
      ...['--smtp-auth-accept-any', '--smtp-auth-allow-insecure'],
      ...['--disable-version-check', '--smtp-disable-rdns'],
    ],
    home,
    ready: `${api}/readyz`,
  });

  async function readText(path: string): Promise<string> {
    return (await fetch(`${api}/api/v1/${path}`)).text();
  }

  async function read<Reply>(path: string): Promise<Reply> {
    return JSON.parse(await readText(path));
  }

  async function mailOf({ ID }: { ID: string }): Promise<Mail> {
    const message = await read<MailpitMessage>(`message/${ID}`);
    const { From, To, Cc, Bcc, Subject, Text, HTML } = message;
    const attachments = message.Attachments.map(async ({ PartID, FileName, ContentType }) => ({
      name: FileName,
      mediaType: ContentType,
      text: await readText(`message/${ID}/part/${PartID}`),
    }));
    return {
      from: From.Address,
      recipients: [...To, ...(Cc ?? []), ...(Bcc ?? [])].map(({ Address }) => Address),
      subject: Subject,
      text: Text,
      html: HTML,
      attachments: await Promise.all(attachments),
      headerNames: Object.keys(await read<object>(`message/${ID}/headers`)),
    };
  }

  return {
    url: `smtp://millrace:a-password@${smtpHost}`,
    async received() {
      const { messages } = await read<{ messages: { ID: string }[] }>('messages');
      return Promise.all(messages.toReversed().map(mailOf));
    },
    async clear() {
      await fetch(`${api}/api/v1/messages`, { method: 'DELETE' });
    },
    stop,
  };
}
