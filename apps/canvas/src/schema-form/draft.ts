import type { Value } from '@millrace/values';
import { createContext, use, useState } from 'react';

/** What was typed, which may not be a value yet. It holds for as long as the value is `standsFor`. */
export interface Draft {
  text: string;
  standsFor: Value | undefined;
  mistake?: string;
}

/** Keeps drafts, by setting, beyond the life of the form. */
export const KeptDrafts = createContext<Map<string, Draft> | undefined>(undefined);

/** There is no draft once the value has been changed from elsewhere, as by an undo. */
export function useDraft(
  setting: string,
  value: Value | undefined,
): [Draft | undefined, (draft: Draft | undefined) => void] {
  const kept = use(KeptDrafts);
  const [draft, setDraft] = useState(kept?.get(setting));
  function keep(next: Draft | undefined): void {
    if (next?.mistake) kept?.set(setting, next);
    else kept?.delete(setting);
    setDraft(next);
  }
  return [draft && draft.standsFor === value ? draft : undefined, keep];
}
