import { messageOf } from '@millrace/values';
import { FileSpreadsheet, Globe, Shuffle } from 'lucide-react';
import { useLocation } from 'wouter';
import { useLocationProperty } from 'wouter/use-browser-location';
import { call } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { BlockIcon } from '../../ui/block-icon.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { Loading } from '../../ui/display.tsx';
import styles from './account.module.css';
import { AccountCard, AccountForm } from './account-form.tsx';

const SKETCH = [
  ['Read', 'HTTP', Globe],
  ['Shape', 'Shaping', Shuffle],
  ['Write', 'Files', FileSpreadsheet],
] as const;

export default function AccountPage() {
  return (
    <main className={styles.page}>
      <div className={styles.brand}>
        <img src="/icon.svg" alt="" />
        Millrace
      </div>
      <Step />
      <div className={styles.sketch} aria-hidden>
        {SKETCH.map(([name, family, icon]) => (
          <span key={name}>
            <BlockIcon icon={icon} family={family} />
            {name}
          </span>
        ))}
      </div>
    </main>
  );
}

function Step() {
  const [path] = useLocation();
  // A new link pasted into the same tab changes only the fragment.
  const token = useLocationProperty(
    () => new URLSearchParams(location.hash.slice(1)).get('token') ?? '',
  );
  if (path === '/sign-in') return <SignIn />;
  if (!token) return <DeadLink cause="Its end is missing. Copy the whole link, and try again." />;
  if (path === '/setup') return <Setup key={token} token={token} />;
  return <SetPassword key={token} token={token} />;
}

function SignIn() {
  return (
    <AccountCard title="Sign in" description="Welcome back.">
      <AccountForm action="Sign in" send={(body) => call('POST /api/session', { body })} />
      <p className={styles.help}>
        On a new server, open the link that it printed when it started. If you have lost your
        password, ask an admin for a reset link.
      </p>
    </AccountCard>
  );
}

function Setup({ token }: { token: string }) {
  return (
    <AccountCard title="Welcome to Millrace" description="Create the owner’s account to begin.">
      <AccountForm
        isNewPassword
        action="Create account"
        send={(credentials) => call('POST /api/setup', { body: { ...credentials, token } })}
      />
    </AccountCard>
  );
}

function SetPassword({ token }: { token: string }) {
  const { data: user, error } = useApi(
    'POST /api/password-link/check',
    { body: { token } },
    { staleTime: Infinity, refetchOnWindowFocus: false },
  );
  if (!user) return error ? <DeadLink cause={messageOf(error)} /> : <Loading />;
  const isInvited = user.status === 'invited';
  return (
    <AccountCard
      title={isInvited ? 'Join Millrace' : 'Set a new password'}
      description={
        isInvited
          ? `You are invited with the role ${user.role}. Choose a password to begin.`
          : 'This signs you out everywhere else.'
      }
    >
      <AccountForm
        isNewPassword
        username={user.username}
        action={isInvited ? 'Join' : 'Set password'}
        send={({ password }) => call('POST /api/password-link/use', { body: { token, password } })}
      />
    </AccountCard>
  );
}

function DeadLink({ cause }: { cause: string }) {
  return (
    <AccountCard title="This link does not work" description={cause}>
      <LinkButton href="/sign-in">Go to sign-in</LinkButton>
    </AccountCard>
  );
}
