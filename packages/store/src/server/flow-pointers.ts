import type { Pointer } from '@millrace/kit';
import { pointerOf } from '../pointers.ts';
import type { Database } from '../tables.ts';

export interface PointerPage {
  block?: string | undefined;
  limit: number;
  offset: number;
}

/** A nested source has a pointer for each parent, so they are read a page at a time, by index. */
export async function pointersOfFlow(
  database: Database,
  flow: string,
  { block, limit, offset }: PointerPage,
): Promise<Pointer[]> {
  const ofFlow = database.selectFrom('pointers').selectAll().where('flow', '=', flow);
  const rows = await (block === undefined ? ofFlow : ofFlow.where('block', '=', block))
    .orderBy('block')
    .orderBy('sync_key')
    .limit(limit)
    .offset(offset)
    .execute();
  return rows.map(pointerOf);
}
