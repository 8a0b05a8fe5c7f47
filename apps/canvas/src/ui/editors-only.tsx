import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useHasRole } from '../app/session.ts';
import { EmptyState } from './display.tsx';
import { Page } from './page.tsx';

/** Stands in for a page that someone below an editor has reached by a link. */
export function EditorsOnly({ title, children }: { title: string; children: ReactNode }) {
  if (useHasRole('editor')) return children;
  return (
    <Page title={title}>
      <EmptyState icon={Lock} title="This page is for editors">
        Ask an admin if you need it.
      </EmptyState>
    </Page>
  );
}
