import { createContext, use } from 'react';
import { useStore } from 'zustand';
import type { Draft, DraftState } from './draft.ts';

export const DraftContext = createContext<Draft | undefined>(undefined);

export function useDraft(): Draft {
  const draft = use(DraftContext);
  if (!draft) throw new Error("This is only for use on a flow's page.");
  return draft;
}

export function useDraftState<Part>(selector: (state: DraftState) => Part): Part {
  return useStore(useDraft().state, selector);
}
