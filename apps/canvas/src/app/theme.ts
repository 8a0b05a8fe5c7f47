import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'system' | 'light' | 'dark';

export const useTheme = create(
  persist((): { theme: Theme } => ({ theme: 'system' }), { name: 'millrace.theme' }),
);

function apply(): void {
  document.documentElement.dataset.theme = useTheme.getState().theme;
}
apply();
useTheme.subscribe(apply);
