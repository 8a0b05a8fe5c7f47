import type { JsonSchema } from '@millrace/flow';
import { useSuspenseQuery } from '@tanstack/react-query';
import { call } from '../../api/client.ts';
import { itemOf, membersOf } from '../../schema-form/schema.ts';

const flowSchemaQuery = {
  queryKey: ['flow-schema'],
  staleTime: Infinity,
  structuralSharing: false,
  queryFn: (): Promise<JsonSchema> => call('GET /api/flow-schema', {}),
};

export function useFlowSchema(): JsonSchema {
  return useSuspenseQuery(flowSchemaQuery).data;
}

export function memberOf(schema: JsonSchema, name: string): JsonSchema {
  return membersOf(schema).get(name) ?? {};
}

/** That of one block, one trigger or one input. */
export function entryOf(flow: JsonSchema, section: string): JsonSchema {
  return itemOf(memberOf(flow, section));
}
