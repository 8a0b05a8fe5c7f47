import type { Environment } from '@millrace/host';
import { messageOf } from '@millrace/kit';
import { RefusedNotice, SEND_SECONDS, type Sending } from './sending.ts';

export async function sendEmail(
  address: string,
  { id, notice, at, signal }: Sending,
  environment: Environment,
): Promise<void> {
  const { url, from } = smtpSettings(environment);
  const { default: nodemailer } = await import('nodemailer');
  const timeout = SEND_SECONDS * 1000;
  const transport = nodemailer.createTransport({
    url,
    dnsTimeout: timeout,
    connectionTimeout: timeout,
    greetingTimeout: timeout,
    socketTimeout: timeout,
  });
  try {
    await transport.sendMail({
      from,
      to: { name: '', address },
      subject: `Millrace: ${notice.title}`,
      text: `${notice.title}\n\n${notice.detail}\n\n${notice.link}\n`,
      messageId: `<${id}@millrace.invalid>`,
      date: new Date(at),
      // Holds back out-of-office replies (RFC 3834).
      headers: { 'Auto-Submitted': 'auto-generated' },
      signal,
    });
  } catch (error) {
    const message = `The mail server did not take it: ${messageOf(error)}`;
    throw isLasting(error) ? new RefusedNotice(message) : new Error(message);
  } finally {
    transport.close();
  }
}

function smtpSettings({ MILLRACE_SMTP_URL: url, MILLRACE_SMTP_FROM: from }: Environment) {
  if (!url || !from) {
    throw new Error('The server cannot send email: set MILLRACE_SMTP_URL and MILLRACE_SMTP_FROM.');
  }
  if (!/^smtps?:\/\/./.test(url) || !URL.canParse(url)) {
    throw new Error(
      'MILLRACE_SMTP_URL is not like smtps://USER:PASSWORD@HOST:465. Percent-encode the user and the password.',
    );
  }
  return { url, from };
}

/** A wrong password or sender also gets a 5xx, but the notice can go once that is put right. */
function isLasting(error: unknown): boolean {
  if (!(error instanceof Error && 'responseCode' in error && 'command' in error)) return false;
  return Number(error.responseCode) >= 500 && ['RCPT TO', 'DATA'].includes(`${error.command}`);
}
