import { messageOf } from '@millrace/values';
import { Compass } from 'lucide-react';
import { lazy, Suspense, useEffect } from 'react';
import { Redirect, Route, Switch, useLocation } from 'wouter';
import { ApiError } from '../api/client.ts';
import { watchServer } from '../api/live.ts';
import { LinkButton } from '../ui/button.tsx';
import { EmptyState, Loading, Notice } from '../ui/display.tsx';
import { Boundary } from './boundary.tsx';
import { Navigation } from './navigation.tsx';
import { useSession } from './session.ts';
import styles from './shell.module.css';

const PAGES = Object.entries({
  '/': lazy(() => import('../pages/flows/flows-page.tsx')),
  '/examples': lazy(() => import('../pages/examples/examples-page.tsx')),
  '/flows/:flow/:tab?': lazy(() => import('../editor/flow-page.tsx')),
  '/runs': lazy(() => import('../pages/runs/runs-page.tsx')),
  '/runs/:run/:tab?': lazy(() => import('../pages/run/run-page.tsx')),
  '/schedules': lazy(() => import('../pages/schedules/schedules-page.tsx')),
  '/connections/:name?': lazy(() => import('../pages/connections/connections-page.tsx')),
  '/files': lazy(() => import('../pages/files/files-page.tsx')),
  '/users': lazy(() => import('../pages/users/users-page.tsx')),
  '/tokens': lazy(() => import('../pages/tokens/tokens-page.tsx')),
  '/audit': lazy(() => import('../pages/audit/audit-page.tsx')),
});

export function SignedIn() {
  const { data, error } = useSession();
  if (error instanceof ApiError && error.status === 401) {
    const here = location.pathname + location.search + location.hash;
    return (
      <Redirect
        replace
        to={here === '/' ? '/sign-in' : `/sign-in?next=${encodeURIComponent(here)}`}
      />
    );
  }
  if (data) return <Shell />;
  return error ? <Notice tone="bad">{messageOf(error)}</Notice> : <Loading />;
}

function Shell() {
  const [path] = useLocation();
  const [, area, item] = path.split('/');
  useEffect(watchServer, []);
  return (
    <div className={styles.shell}>
      <Navigation isNarrow={!!item && area !== 'connections'} />
      <main className={styles.main}>
        <Boundary key={area === 'connections' ? area : `${area}/${item}`}>
          <Suspense fallback={<Loading />}>
            <Switch>
              {PAGES.map(([pattern, Page]) => (
                <Route key={pattern} path={pattern}>
                  <Page />
                </Route>
              ))}
              <EmptyState
                icon={Compass}
                title="There is no such page"
                actions={<LinkButton href="/">Go to flows</LinkButton>}
              >
                Check the address, or start from your flows.
              </EmptyState>
            </Switch>
          </Suspense>
        </Boundary>
      </main>
    </div>
  );
}
