import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** Of the window's height, until the panel is resized. */
const FIRST_SHARE = 0.35;

export interface PanelState {
  height: number;
  isCollapsed: boolean;
  view: 'table' | 'tree';
}

export const usePanel = create(
  persist(
    (): PanelState => ({
      height: Math.round(window.innerHeight * FIRST_SHARE),
      isCollapsed: false,
      view: 'table',
    }),
    {
      name: 'millrace.samples',
    },
  ),
);
