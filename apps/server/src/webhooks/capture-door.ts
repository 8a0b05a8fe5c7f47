import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Core } from '../services.ts';
import { parseBody } from './body.ts';
import { BodyBytes, type BufferBudget } from './body-bytes.ts';
import { allowListedPage, answerPreflight } from './browsers.ts';
import type { Capture, Captures } from './captures.ts';
import { fieldsOf } from './forms.ts';
import { notFound, slackChallenge, unavailable, wrongMethod } from './handler.ts';
import { recordOf } from './record.ts';
import { Refusal } from './refusal.ts';
import { writeJson, writeRefusal } from './replies.ts';

/** Answers at every address that is no webhook's. A capture's address is its own credential. */
export function createCaptureDoor({ clock, log }: Core, captures: Captures, budget: BufferBudget) {
  async function take(
    request: IncomingMessage,
    response: ServerResponse,
    capture: Capture,
    search: string,
  ): Promise<void> {
    const { trigger, nesting } = capture;
    const { headers, method = '' } = request;
    if (allowListedPage(request, response, capture) && method === 'OPTIONS') {
      return answerPreflight(request, response, trigger);
    }
    if (!trigger.methods.some((allowed) => allowed === method)) throw wrongMethod(trigger);

    const reader = new BodyBytes(budget, trigger.bodyMegabytes);
    try {
      const sent = await reader.read(request);
      const bytes = await reader.decompress(sent, headers['content-encoding'] ?? '');
      const body = await parseBody(bytes, headers['content-type'], nesting);
      const challenge = trigger.auth === 'slack' ? slackChallenge(body.value) : undefined;
      if (challenge !== undefined) return writeJson(response, 200, { challenge });

      const query = fieldsOf(new URLSearchParams(search));
      const { record } = recordOf(body, { headers, query }, method, () => undefined);
      if (!(await captures.fill(capture, record))) throw notFound();
      writeJson(response, 200, { captured: true });
    } finally {
      reader.release();
    }
  }

  return (request: IncomingMessage, response: ServerResponse): void => {
    const [path = '', search = ''] = (request.url ?? '').split(/\?(.*)/s);
    const capture = captures.at(path);
    if (!capture) {
      writeRefusal(request, response, notFound(), clock);
      return;
    }
    take(request, response, capture, search).catch((error) => {
      if (error === request.errored) return;
      const isRefusal = error instanceof Refusal;
      if (!isRefusal) log.error({ err: error, ...capture.name }, 'Could not capture a call.');
      writeRefusal(request, response, isRefusal ? error : unavailable(), clock);
    });
  };
}
