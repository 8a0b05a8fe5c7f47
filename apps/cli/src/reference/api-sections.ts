import { writtenSchemaOf } from '@millrace/flow';
import type { z } from '@millrace/kit';
import { whoMayCall } from '@millrace/server/api/openapi';
import type { RouteDescription } from '@millrace/server/api/route';
import { settingsTable } from './settings-table.ts';

export const API_INTRODUCTION =
  'Send a token as `authorization: Bearer TOKEN`: see [Security](../security.md). A refusal is `{ "error": CAUSE }`. `GET /api/openapi.json` has the full schema of each reply.';

export function routeSections(route: RouteDescription): string[] {
  const { method, path, summary, query, body, audit } = route;
  const facts = [
    `${summary.replace(/\.$/, '')}.`,
    whoMayCall(route),
    ...replySentence(route),
    ...(audit ? [`The audit log calls it \`${audit}\`.`] : []),
  ];
  return [
    `### \`${method.toUpperCase()} ${path}\``,
    facts.join(' '),
    ...fieldsTable('Query', query),
    ...fieldsTable('Body', body),
  ];
}

function replySentence({ reply, status = 200 }: RouteDescription): string[] {
  const fields = reply ? Object.keys(writtenSchemaOf(reply).properties ?? {}) : [];
  return fields.length > 0 ? [`It answers ${status} with \`{ ${fields.join(', ')} }\`.`] : [];
}

function fieldsTable(heading: string, schema: z.ZodType | undefined): string[] {
  return schema ? [settingsTable(schema, { heading, whenEmpty: `${heading}: JSON.` })] : [];
}
