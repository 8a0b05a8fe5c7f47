import { type Incremental, incrementalShape, setting, type Template, z } from '@millrace/kit';

const WAYS = ['field', 'token', 'tokenHeader'] as const;
const ONLY_WITH_FIELD = ['key', 'type', 'lookback'] as const;

export const incrementalSetting = z
  .strictObject({
    ...incrementalShape,
    field: incrementalShape.field.optional().meta({ title: 'Field to follow', reads: 'output' }),
    key: incrementalShape.key.meta({ advanced: true, reads: 'output' }),
    type: incrementalShape.type.meta({ advanced: true }),
    lookback: incrementalShape.lookback.meta({ advanced: true }),
    start: incrementalShape.start.meta({ advanced: true }),
    token: setting
      .fieldPath()
      .optional()
      .describe('Or: the field of the reply with a token, or a link, for the next run.')
      .meta({ advanced: true, reads: 'reply' }),
    tokenHeader: z
      .string()
      .min(1)
      .optional()
      .describe('Or: the header with that token or link.')
      .meta({ advanced: true }),
  })
  .superRefine((given, context) => {
    if (WAYS.filter((way) => given[way]).length !== 1) {
      context.addIssue('Say what to follow with one of "field", "token" and "tokenHeader".');
    } else if (!given.field) {
      for (const name of ONLY_WITH_FIELD.filter((name) => given[name] !== undefined)) {
        context.addIssue({ code: 'custom', path: [name], message: 'It goes with "field" only.' });
      }
    }
  })
  .optional()
  .describe('Reads only what has changed since the last run. Put {{ $pointer }} in the request.')
  .meta({ hint: 'Reads only what has changed since the last run.', pointerIn: 'query' });

interface Listed {
  connection?: Template | undefined;
  url: Template;
  incremental?: z.output<typeof incrementalSetting>;
}

export function incrementalTrait({
  connection,
  url,
  incremental,
}: Listed): Incremental | undefined {
  if (!incremental) return undefined;
  const address = [connection?.source, withoutQuery(url)].filter(Boolean).join(' ');
  const { field, key, type, lookback, start, scope } = incremental;
  return field
    ? { by: 'field', address, field, key, type, lookback, start, scope }
    : { by: 'token', address, start, scope };
}

/** A `?` inside a formula starts no query. A password goes too, as the address is stored. */
function withoutQuery({ parts }: Template): string {
  let address = '';
  for (const part of parts) {
    address += typeof part === 'string' ? part.replace(/[?#].*/s, '') : `{{ ${part.source} }}`;
    if (typeof part === 'string' && /[?#]/.test(part)) break;
  }
  return address.replace(/^(https?:\/\/)[^/]*@/i, '$1');
}
