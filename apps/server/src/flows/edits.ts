import { FlowError } from '@millrace/flow';
import type { FlowRow } from '@millrace/store/server/flow-tables';
import { ApiError } from '../api/api-error.ts';
import { type Mistakes, refuseMistakes } from './mistakes.ts';
import { type Reading, readText } from './written.ts';

/** A new text for a flow, which need not exist yet. */
export interface Edit {
  id: string;
  text: string;
  /**
   * The revision that it replaces. `any` overwrites, and `none` makes a new flow. Left out, it
   * makes a new flow or repeats the draft.
   */
  basedOn: number | 'any' | 'none' | undefined;
  /** For a flow from the `--flows` folder. That leaves a draft with unpublished edits alone. */
  fileDigest?: string;
}

export type ReadEdit = Edit & Reading;

export function readEdits(edits: readonly Edit[]): ReadEdit[] {
  const read: ReadEdit[] = [];
  const unreadable: Mistakes[] = [];
  for (const edit of edits) {
    try {
      read.push({ ...edit, ...readText(edit.text) });
    } catch (error) {
      if (!(error instanceof FlowError)) throw error;
      unreadable.push({ id: edit.id, problems: error.problems });
    }
  }
  refuseMistakes(unreadable);
  return read;
}

/** A flow's file is named after it, and most disks take `Sync` and `sync` for one name. */
export function refuseClashingIds(added: readonly string[], existing: readonly string[]): void {
  const taken = new Map(existing.map((id) => [id.toLowerCase(), id]));
  const given = new Set<string>();
  for (const id of added) {
    if (given.has(id)) throw new ApiError(400, `The flow "${id}" is given twice.`);
    const other = taken.get(id.toLowerCase()) ?? id;
    if (other !== id) throw new ApiError(409, `"${id}" differs from "${other}" only by case.`);
    given.add(id);
    taken.set(id.toLowerCase(), id);
  }
}

export function refuseStale({ id, text, basedOn }: Edit, row: FlowRow | undefined): void {
  if (basedOn === 'any') return;
  if (!row || row.is_deleted) {
    if (typeof basedOn !== 'number') return;
    throw new ApiError(409, `The flow "${id}" has been deleted.`, { flow: id, revision: null });
  }
  if (basedOn === 'none') throw new ApiError(409, `There is a flow "${id}" already.`);
  if (text !== row.draft) requireRevision(row, basedOn);
}

export function requireRevision(row: FlowRow, basedOn: number | undefined): void {
  if (basedOn === row.revision) return;
  const { id } = row;
  const message =
    basedOn === undefined
      ? `There is a flow "${id}" already. Give its "revision", or "force", to replace its draft.`
      : `The draft of "${id}" is at revision ${row.revision}, saved by ${row.updated_by}. This change is based on ${basedOn}.`;
  throw new ApiError(409, message, { flow: id, revision: row.revision });
}

/** The row with the edit as its draft. What concerns versions is left for the caller to set. */
export function withDraft(
  edit: ReadEdit,
  before: FlowRow | undefined,
  saved: Pick<FlowRow, 'updated_at' | 'updated_by'>,
): FlowRow {
  const { id, text, name = id, fileDigest } = edit;
  const file_digest = fileDigest ?? before?.file_digest ?? null;
  const draft = { ...saved, file_digest, name, draft: text, revision: (before?.revision ?? 0) + 1 };
  if (!before || before.is_deleted) {
    return { ...draft, id, version: null, has_changes: 1, is_active: 0, is_deleted: 0, tags: '[]' };
  }
  const keepsDraft = text === before.draft || (fileDigest !== undefined && before.has_changes);
  return keepsDraft ? { ...before, file_digest } : { ...before, ...draft };
}
