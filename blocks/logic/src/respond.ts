import {
  type BlockContext,
  type CallReply,
  DataError,
  defineBlock,
  excerpt,
  FatalError,
  isServersOwnHeader,
  type MaybePromise,
  type Scope,
  type Sink,
  setting,
  stringifyJson,
  textOf,
  type Value,
  whenReady,
  z,
} from '@millrace/kit';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t\x20-\x7e\xa0-\xff]*$/;

const settings = z.strictObject({
  status: setting
    .formula()
    .optional()
    .describe('From 200 to 599. The default is 200.')
    .meta({ placeholder: '200' }),
  headers: setting
    .named(setting.template())
    .prefault({})
    .superRefine((headers, context) => {
      for (const name of headers.keys()) {
        const refuse = (message: string) =>
          context.addIssue({ code: 'custom', path: [name], message });
        if (!HEADER_NAME.test(name)) refuse('This is not the name of a header.');
        if (isServersOwnHeader(name)) refuse('A flow cannot set this header.');
      }
    })
    .describe('With a `Content-Type` that is not JSON, a body of text is sent as it is.')
    .meta({ item: 'header' }),
  body: setting
    .valueTemplate()
    .optional()
    .describe('The default is the record.')
    .meta({ editor: 'json' }),
  records: z
    .enum(['first', 'all'])
    .default('first')
    .describe('Answers with its first record, or with a list of them all.'),
});

type Settings = z.output<typeof settings>;

const replySchema = z.object({
  status: z.int(),
  headers: z.record(z.string(), z.string()).optional(),
  body: z.string(),
});

export const respond = defineBlock({
  type: 'respond',
  kind: 'sink',
  title: 'Respond',
  family: 'Logic',
  icon: 'reply',
  description: "Answers the webhook's call, once this block's stage has committed.",
  settings,
  example: { status: 201, body: { id: '{{ id }}' } },
  traits: ({ records }) => ({ responds: true, isPure: records === 'first' }),
  summary: ({ status, body, records }) => {
    const record = body ? 'a body of its own' : 'the first record';
    return `Answer ${status?.source ?? 200} with ${records === 'all' ? 'a list' : record}`;
  },
  start: (given, context) => (given.records === 'first' ? first : all)(given, context),
});

function first(given: Settings, { reply }: BlockContext): Sink {
  return {
    write(record, scope) {
      if (reply.given) return;
      return whenReady(headOf(given, record, scope), (head) =>
        whenReady(bodyOf(given, record, scope), (body) => {
          reply.given = { ...head, body: textFor(body, head.headers?.['content-type']) };
        }),
      );
    },
    snapshot: () => reply.given ?? null,
    restore(state) {
      reply.given = replySchema.safeParse(state).data;
    },
  };
}

function all(given: Settings, { reply, limits }: BlockContext): Sink {
  const bodies: string[] = [];
  let length = 0;
  let own: CallReply | undefined;
  return {
    async write(record, scope) {
      if (reply.given !== own) return;
      const body = stringifyJson((await bodyOf(given, record, scope)) ?? null);
      own ??= { ...(await headOf(given, record, scope)), body: '' };
      reply.given = own;
      bodies.push(body);
      length += body.length;
      if (length > limits.recordMegabytes * 2 ** 20) {
        throw new FatalError(
          `The reply is over ${limits.recordMegabytes} MB. "limits.recordMegabytes" raises the limit.`,
        );
      }
    },
    async prepare() {
      if (own) own.body = `[${bodies.join()}]`;
      reply.given ??= { status: 200, body: '[]' };
      return undefined;
    },
  };
}

type Head = Omit<CallReply, 'body'>;

function headOf(given: Settings, record: Value, scope: Scope): MaybePromise<Head> {
  const isPlain = !given.status && given.headers.size === 0;
  return isPlain ? { status: 200 } : workOutHead(given, record, scope);
}

async function workOutHead(given: Settings, record: Value, scope: Scope): Promise<Head> {
  const status = given.status ? await given.status.evaluate(record, scope) : 200;
  if (!/^[2-5]\d\d$/.test(textOf(status))) {
    throw new DataError(`The status must be from 200 to 599, but is ${excerpt(status)}.`);
  }
  const headers: [string, string][] = [];
  for (const [name, template] of given.headers) {
    const value = await template.evaluate(record, scope);
    if (value === undefined || value === null) continue;
    if (!HEADER_VALUE.test(textOf(value))) {
      throw new DataError(`The header "${name}" cannot hold ${excerpt(value)}.`);
    }
    headers.push([name.toLowerCase(), textOf(value)]);
  }
  return {
    status: Number(status),
    ...(headers.length > 0 && { headers: Object.fromEntries(headers) }),
  };
}

function bodyOf({ body }: Settings, record: Value, scope: Scope): MaybePromise<Value | undefined> {
  return body ? body.evaluate(record, scope) : record;
}

function textFor(body: Value | undefined, mediaType = 'application/json'): string {
  const isSentAsItIs = typeof body === 'string' && !/[/+]json\b/i.test(mediaType);
  return isSentAsItIs ? body : stringifyJson(body ?? null);
}
