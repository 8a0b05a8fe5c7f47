import { messageOf } from '@millrace/values';
import { Compass } from 'lucide-react';
import { Suspense, useEffect } from 'react';
import { Redirect, Route, Switch, useLocation } from 'wouter';
import { catalogueQuery } from '../api/catalogue.ts';
import { ApiError } from '../api/client.ts';
import { watchServer } from '../api/live.ts';
import { queryClient } from '../api/queries.ts';
import { LinkButton } from '../ui/button.tsx';
import { EmptyState, Loading, Notice } from '../ui/display.tsx';
import { Boundary } from './boundary.tsx';
import { LoadedPage, type PageLoader } from './loaded-page.tsx';
import { Navigation } from './navigation.tsx';
import { useSession } from './session.ts';
import styles from './shell.module.css';

const PAGES = Object.entries<PageLoader>({
  '/': () => import('../pages/flows/flows-page.tsx'),
  '/examples': () => import('../pages/examples/examples-page.tsx'),
  '/flows/:flow/:tab?': () => import('../editor/flow-page.tsx'),
  '/runs': () => import('../pages/runs/runs-page.tsx'),
  '/runs/:run/:tab?': () => import('../pages/run/run-page.tsx'),
  '/schedules': () => import('../pages/schedules/schedules-page.tsx'),
  '/workers': () => import('../pages/workers/workers-page.tsx'),
  '/connections/:name?': () => import('../pages/connections/connections-page.tsx'),
  '/files': () => import('../pages/files/files-page.tsx'),
  '/dictionaries': () => import('../pages/catalog/catalog-page.tsx'),
  '/dictionaries/tables/:name': () => import('../pages/catalog/table-page.tsx'),
  '/dictionaries/:name': () => import('../pages/catalog/dictionary-page.tsx'),
  '/users': () => import('../pages/users/users-page.tsx'),
  '/tokens': () => import('../pages/tokens/tokens-page.tsx'),
  '/audit': () => import('../pages/audit/audit-page.tsx'),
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
  // Beside the page's code rather than after it.
  useEffect(() => void queryClient.prefetchQuery(catalogueQuery), []);
  return (
    <div className={styles.shell}>
      <Navigation isNarrow={!!item && area !== 'connections' && area !== 'dictionaries'} />
      <main className={styles.main}>
        <Boundary key={area === 'connections' ? area : `${area}/${item}`}>
          <Suspense fallback={<Loading />}>
            <Switch>
              {PAGES.map(([pattern, load]) => (
                <Route key={pattern} path={pattern}>
                  <LoadedPage name={pattern} load={load} />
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
