import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { isFields, type Value } from '@millrace/kit';
import type { ServerCore } from '../services.ts';
import { authenticate } from './auth.ts';
import { parseBody } from './body.ts';
import { BodyBytes, type BufferBudget } from './body-bytes.ts';
import { allowListedPage, answerPreflight, refuseForeignPage } from './browsers.ts';
import type { Captures } from './captures.ts';
import type { Endpoint, Endpoints } from './endpoints.ts';
import { fieldsOf } from './forms.ts';
import type { Answer, Intake } from './intake.ts';
import { recordOf } from './record.ts';
import { Refusal, retryAfter } from './refusal.ts';
import type { RefusalHistory } from './refusal-history.ts';
import { writeAnswer, writeJson, writeRefusal } from './replies.ts';
import type { Secrets } from './secrets.ts';

export interface HandlerParts {
  intake: Pick<Intake, 'accept'>;
  endpoints: Endpoints;
  secrets: Secrets;
  refusals: RefusalHistory;
  budget: BufferBudget;
  captures: Captures;
  /** For an address that is no webhook's. */
  elsewhere: RequestListener;
}

const RETRY_SECONDS = 5;

/** Every call passes through here, so the usual one awaits only its body and its answer. */
export function createHandler(
  { clock, log, settings, store, copies }: ServerCore,
  { intake, endpoints, secrets, refusals, budget, captures, elsewhere }: HandlerParts,
) {
  function handle(request: IncomingMessage, response: ServerResponse): void {
    const url = request.url ?? '';
    const queryAt = url.indexOf('?');
    const endpoint = endpoints.at(queryAt === -1 ? url : url.slice(0, queryAt));
    if (endpoint) void serve(request, response, endpoint, queryAt === -1 ? '' : url.slice(queryAt));
    else elsewhere(request, response);
  }

  /** Another server may have just published the flow, turned it off or renewed its secret. */
  async function handleOnceCurrent(request: IncomingMessage, response: ServerResponse) {
    if (await copies.tryToCatchUp()) return handle(request, response);
    const endpoint = endpoints.at(request.url?.split('?')[0] ?? '');
    if (endpoint) refuse(request, response, endpoint, unavailable());
    else writeRefusal(request, response, unavailable(), clock);
  }

  async function serve(
    request: IncomingMessage,
    response: ServerResponse,
    endpoint: Endpoint,
    search: string,
  ): Promise<void> {
    const { trigger } = endpoint;
    const { headers, method = '' } = request;
    const reader = new BodyBytes(budget, trigger.bodyMegabytes);
    try {
      if (!endpoint.isOn) throw notFound();
      const isListedPage = allowListedPage(request, response, endpoint);
      if (isListedPage && method === 'OPTIONS') return answerPreflight(request, response, endpoint);
      if (trigger.auth === 'none' && !isListedPage) refuseForeignPage(request, endpoint, settings);
      if (!endpoint.methods.includes(method)) throw wrongMethod(endpoint);

      const credentials = { headers, query: search ? fieldsOf(new URLSearchParams(search)) : {} };
      const checkSignature =
        trigger.auth === 'none'
          ? undefined
          : authenticate(
              trigger.auth,
              credentials,
              await secrets.accepted(endpoint.name),
              clock.now(),
            );
      let bytes = await reader.read(request);
      checkSignature?.(bytes);
      // Only now, so that strangers cannot use up the real caller's allowance.
      const taking = endpoint.rateLimit?.take(clock.now());
      const wait = taking instanceof Promise ? await taking : taking;
      if (wait) throw new Refusal('rate-limit', 'Too many calls.', retryAfter(wait));

      const encoding = headers['content-encoding'];
      if (encoding !== undefined) bytes = await reader.decompress(bytes, encoding);
      const parsing = parseBody(bytes, headers['content-type'], endpoint.nesting);
      const body = parsing instanceof Promise ? await parsing : parsing;
      const challenge = trigger.auth === 'slack' ? slackChallenge(body.value) : undefined;
      if (challenge !== undefined) return writeJson(response, 200, { challenge });

      const { record, eventId } = recordOf(body, credentials, method, endpoint.readEventId);
      if (captures.isAnyWaiting) await captures.offer(endpoint.name, record);
      const answer = await accept(endpoint, record, eventId);
      if (answer === 'full') throw queueFull();
      reply(response, endpoint, answer);
    } catch (error) {
      refuse(request, response, endpoint, error);
    } finally {
      reader.release();
    }
  }

  /** The flow may have been published again, or turned off, while the body was on its way. */
  function accept({ path }: Endpoint, record: string, eventId: string | undefined) {
    const current = endpoints.at(path);
    if (!current?.isOn) throw notFound();
    const { flow, triggerName, trigger } = current;
    return intake.accept({ flow, triggerName, trigger, record, eventId });
  }

  /** The call has been stored, so a reply that cannot be sent must not ask for it again. */
  function reply(response: ServerResponse, { name }: Endpoint, answer: Answer): void {
    try {
      writeAnswer(response, answer);
    } catch (err) {
      const { runId } = answer;
      const error = "HTTP cannot carry the flow's reply.";
      log.error({ err, ...name, runId }, error);
      writeAnswer(response, { runId, status: 500, body: JSON.stringify({ error, runId }) });
    }
  }

  function refuse(
    request: IncomingMessage,
    response: ServerResponse,
    endpoint: Endpoint,
    error: unknown,
  ): void {
    const hasHungUp = request.errored !== null && error === request.errored;
    if (hasHungUp) return;
    const isRefusal = error instanceof Refusal;
    if (!isRefusal) log.error({ err: error, ...endpoint.name }, 'Could not take a webhook call.');
    const refusal = isRefusal ? error : unavailable();
    refusals.count(endpoint, refusal);
    if (response.headersSent) response.destroy();
    else writeRefusal(request, response, refusal, clock);
  }

  return store.shared ? handleOnceCurrent : handle;
}

/** Slack proves a new address by having it repeat this. */
export function slackChallenge(body: Value): Value | undefined {
  return isFields(body) && body.type === 'url_verification' ? body.challenge : undefined;
}

export function notFound(): Refusal {
  return new Refusal('not-found', 'No active webhook has this address.');
}

export function wrongMethod({ methods }: Pick<Endpoint, 'methods'>): Refusal {
  const allow = methods.join(', ');
  return new Refusal('wrong-method', `This webhook takes only ${allow}.`, { allow });
}

function queueFull(): Refusal {
  return new Refusal('queue-full', 'Too many calls are waiting to run.', retryAfter(RETRY_SECONDS));
}

export function unavailable(): Refusal {
  return new Refusal(
    'unavailable',
    'The server could not take the call.',
    retryAfter(RETRY_SECONDS),
  );
}
