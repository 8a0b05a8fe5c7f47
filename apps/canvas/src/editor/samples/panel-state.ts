import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export interface PanelState {
  height: number;
  isCollapsed: boolean;
  view: 'table' | 'tree';
}

export const usePanel = create(
  persist((): PanelState => ({ height: 300, isCollapsed: false, view: 'table' }), {
    name: 'millrace.samples',
  }),
);
