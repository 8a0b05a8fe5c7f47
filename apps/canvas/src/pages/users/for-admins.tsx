import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useHasRole } from '../../app/session.ts';
import { EmptyState } from '../../ui/display.tsx';
import { Page } from '../../ui/page.tsx';

/** Others who follow a link to the page are told so, and nothing is asked of the server. */
export function ForAdmins({ title, children }: { title: string; children: ReactNode }) {
  if (useHasRole('admin')) return children;
  return (
    <Page title={title}>
      <EmptyState icon={Lock} title="This page is for admins">
        Ask an admin if you need something from it.
      </EmptyState>
    </Page>
  );
}
