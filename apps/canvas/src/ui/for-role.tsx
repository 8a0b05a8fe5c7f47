import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Role, useHasRole } from '../app/session.ts';
import { EmptyState } from './display.tsx';
import { Page } from './page.tsx';

interface ForRoleProps {
  /** The lowest role that may see the page. */
  least: Role;
  title: string;
  children: ReactNode;
}

/** Others who follow a link to the page are told so, and nothing is asked of the server. */
export function ForRole({ least, title, children }: ForRoleProps) {
  if (useHasRole(least)) return children;
  return (
    <Page title={title}>
      <EmptyState icon={Lock} title={`This page is for ${least}s`}>
        Ask an admin if you need something from it.
      </EmptyState>
    </Page>
  );
}
