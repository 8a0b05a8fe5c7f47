import type { Recipient } from '@millrace/flow';
import type { Core } from '../services.ts';
import { sendEmail } from './send-email.ts';
import { sendPost } from './send-post.ts';
import type { Sending } from './sending.ts';

/** One try. Its error can be shown to whoever may view the flow. */
export function send(
  recipient: Recipient,
  sending: Sending,
  core: Pick<Core, 'store' | 'settings'>,
): Promise<void> {
  return recipient.email === undefined
    ? sendPost(recipient, sending, core)
    : sendEmail(recipient.email, sending, core.settings.environment);
}
