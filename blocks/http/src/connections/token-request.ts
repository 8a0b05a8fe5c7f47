/* A call to an OAuth 2 token endpoint (RFC 6749). */
import {
  type ConnectionContext,
  FatalError,
  type Grant,
  messageOf,
  scopeWith,
  textOf,
  z,
} from '@millrace/kit';
import {
  HttpClient,
  HttpError,
  type HttpRequest,
  percentEncode,
  type Reply,
} from '@millrace/kit/http';
import { ADVANCED } from '@millrace/kit/remote-settings';
import { basicAuthorization } from './account.ts';

export const tokenEndpointSettings = {
  tokenUrl: z
    .url({ protocol: /^https?$/, error: 'Must be an http:// or https:// address.' })
    .describe('The address that grants tokens.'),
  clientId: z.string().min(1).describe("The client's id."),
  clientAuth: z
    .enum(['header', 'body'])
    .optional()
    .describe(
      "Where the client's id and secret go: in a Basic header, or in the form. By default both are tried, in that order.",
    )
    .meta(ADVANCED),
  scope: z.string().min(1).optional().describe('The scopes to ask for, with spaces between.'),
  tokenFields: z
    .record(z.string(), z.string())
    .default({})
    .describe('More fields for the token request, such as "audience".')
    .meta({ ...ADVANCED, writeOnly: true }),
};

export type TokenEndpoint = z.output<z.ZodObject<typeof tokenEndpointSettings>> & {
  clientSecret?: string | undefined;
};

/** A cancelled run waits for this call, so it is kept short. It follows no redirect. */
const SENDING = {
  timeoutSeconds: 30,
  maxRedirects: 0,
  retry: { times: 3, maxWaitSeconds: 30 },
  rules: [{ status: [400, 401, 403], outcome: 'accept' }],
};

// An odd value beside the access token must not cost the refresh token that came with it.
const granted = z.object({
  access_token: z.string().min(1),
  expires_in: z.coerce.number().positive().optional().catch(undefined),
  refresh_token: z.string().min(1).optional().catch(undefined),
});

const refusal = z.object({ error: z.string(), error_description: z.string().nullish() });

type ClientAuth = NonNullable<TokenEndpoint['clientAuth']>;

/** `advice` says what to do if the service refuses. */
export async function requestGrant(
  endpoint: TokenEndpoint,
  context: ConnectionContext,
  grantFields: Record<string, string>,
  advice: string,
): Promise<Grant> {
  const failure = (cause: string) =>
    new FatalError(`The connection "${context.name}" could not get a token. ${cause}`);
  const answers = new Set<string>();

  for (const clientAuth of waysToTry(endpoint)) {
    const request = tokenRequest(endpoint, clientAuth, context, grantFields);
    const reply = await send(request, context).catch((error) => {
      if (!(error instanceof HttpError)) throw error;
      throw failure(`${messageOf(error)} Nothing that it has stored was changed.`);
    });
    // The body is never quoted, as it may hold tokens that nothing knows to mask.
    const body = jsonOf(reply);
    const grant = granted.safeParse(body).data;
    if (grant) {
      const { access_token, expires_in, refresh_token } = grant;
      return {
        accessToken: access_token,
        expiresInSeconds: expires_in,
        refreshToken: refresh_token,
      };
    }
    const said = refusal.safeParse(body).data;
    const reason = [said?.error, said?.error_description].filter(Boolean).join(': ');
    answers.add(`${reply?.status} (${reason || 'no access token'})`);
    if (said?.error === 'invalid_grant') break;
  }
  throw failure(`The service answered ${[...answers].join(', then ')}. ${advice}`);
}

/** The standard requires servers to take the header, yet many read only the form. */
function waysToTry({ clientAuth, clientSecret }: TokenEndpoint): ClientAuth[] {
  if (clientAuth) return [clientAuth];
  return clientSecret ? ['header', 'body'] : ['body'];
}

function tokenRequest(
  { tokenUrl, clientId, clientSecret, scope, tokenFields }: TokenEndpoint,
  clientAuth: ClientAuth,
  context: ConnectionContext,
  grantFields: Record<string, string>,
): HttpRequest {
  const headers: Record<string, string> = { accept: 'application/json' };
  const fields = { ...tokenFields, ...grantFields };
  if (scope) fields.scope = scope;
  if (clientAuth === 'header') {
    // Section 2.3.1 has both encoded before they are joined.
    const secret = percentEncode(clientSecret ?? '');
    headers.authorization = basicAuthorization(percentEncode(clientId), secret, context);
  } else {
    fields.client_id = clientId;
    if (clientSecret) fields.client_secret = clientSecret;
  }
  const body = { format: 'form', value: fields } as const;
  return { method: 'POST', url: new URL(tokenUrl), headers, body, isRepeatable: true };
}

async function send(request: HttpRequest, context: ConnectionContext): Promise<Reply | undefined> {
  const client = HttpClient.standalone(SENDING, (text) => context.redact?.(text) ?? text);
  // Nothing aborts it: once the service has rotated a refresh token, its reply is the only copy.
  const { signal } = new AbortController();
  try {
    return await client.send(request, { scope: scopeWith({}), signal, format: 'text' });
  } finally {
    client.close();
  }
}

function jsonOf(reply: Reply | undefined): unknown {
  try {
    return JSON.parse(textOf(reply?.body));
  } catch {
    return undefined;
  }
}
