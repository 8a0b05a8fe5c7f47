import type { JsonSchema } from '@millrace/flow';
import { useSuspenseQuery } from '@tanstack/react-query';
import { call, type ReplyOf } from './client.ts';

export type BlockType = Omit<ReplyOf<'GET /api/blocks'>['blocks'][number], 'settings'> & {
  settings: JsonSchema;
};

/** The types of block, by `type`, in the server's order. */
export type Catalogue = ReadonlyMap<string, BlockType>;

export const catalogueQuery = {
  queryKey: ['catalogue'],
  staleTime: Infinity,
  structuralSharing: false,
  async queryFn(): Promise<Catalogue> {
    const { blocks } = await call('GET /api/blocks', {});
    return new Map(blocks.map((block) => [block.type, block]));
  },
};

export function useCatalogue(): Catalogue {
  return useSuspenseQuery(catalogueQuery).data;
}
