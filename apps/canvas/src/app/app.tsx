import { lazy, Suspense } from 'react';
import { Route, Switch } from 'wouter';
import { Loading } from '../ui/display.tsx';
import { Boundary } from './boundary.tsx';
import { SignedIn } from './signed-in.tsx';

const AccountPage = lazy(() => import('../pages/account/account-page.tsx'));

export function App() {
  return (
    <Boundary>
      <Suspense fallback={<Loading />}>
        <Switch>
          <Route path={/^\/(?:sign-in|setup|invite|reset)$/} component={AccountPage} />
          <Route component={SignedIn} />
        </Switch>
      </Suspense>
    </Boundary>
  );
}
