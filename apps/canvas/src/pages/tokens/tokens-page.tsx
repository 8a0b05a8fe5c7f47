import { KeyRound, Plus } from 'lucide-react';
import { useState } from 'react';
import { call, type ReplyOf } from '../../api/client.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { useHasRole } from '../../app/session.ts';
import { Button } from '../../ui/button.tsx';
import { ActionsCell, Columns } from '../../ui/cells.tsx';
import { confirm } from '../../ui/confirm.tsx';
import { Badge, Card, EmptyState, Loaded, Table } from '../../ui/display.tsx';
import { Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';
import { ROLE_NAMES } from '../users/role-select.tsx';
import { NewTokenDialog } from './new-token-dialog.tsx';
import { PasswordDialog } from './password-dialog.tsx';

type Token = ReplyOf<'GET /api/tokens'>['tokens'][number];

export default function TokensPage() {
  const query = useApi('GET /api/tokens', {});
  const isAdmin = useHasRole('admin');
  const [dialog, setDialog] = useState<'token' | 'password'>();
  const close = () => setDialog(undefined);
  return (
    <Page
      title="API tokens"
      description={`For scripts and the command line.${isAdmin ? ' As an admin, you see everyone’s.' : ''}`}
      actions={
        <Button kind="primary" icon={Plus} onClick={() => setDialog('token')}>
          New token
        </Button>
      }
    >
      <Loaded query={query}>
        {({ tokens }) =>
          tokens.length === 0 ? (
            <Card>
              <EmptyState icon={KeyRound} title="No tokens yet">
                Create one to call the API from a script, or to use <code>millrace push</code> and{' '}
                <code>millrace pull</code>.
              </EmptyState>
            </Card>
          ) : (
            <Table label="API tokens">
              <Columns names={['Name', 'User', 'Role', 'Created', 'Expires']} hasActions />
              <tbody>
                {tokens.map((token) => (
                  <TokenRow key={token.id} token={token} />
                ))}
              </tbody>
            </Table>
          )
        }
      </Loaded>
      <Card>
        <Section
          level={2}
          title="Your password"
          description="Changing it signs you out everywhere else. Your tokens keep working."
          actions={<Button onClick={() => setDialog('password')}>Change password</Button>}
        />
      </Card>
      {dialog === 'token' && <NewTokenDialog onClose={close} />}
      {dialog === 'password' && <PasswordDialog onClose={close} />}
    </Page>
  );
}

function TokenRow({ token: { id, name, username, role, createdAt, expiresAt } }: { token: Token }) {
  const revoke = useAction(() => call('DELETE /api/tokens/:id', { params: { id } }), {
    refreshes: ['GET /api/tokens'],
    done: `Revoked “${name}”.`,
  });

  async function askToRevoke(): Promise<void> {
    const isSure = await confirm({
      title: `Revoke “${name}”?`,
      text: 'Whatever uses this token is refused from now on.',
      action: 'Revoke',
      isDangerous: true,
    });
    if (isSure) revoke.mutate();
  }

  return (
    <tr>
      <td>{name}</td>
      <td>{username}</td>
      <td>{ROLE_NAMES[role]}</td>
      <td className="muted">
        <Time at={createdAt} />
      </td>
      <td className="muted">
        <Expiry at={expiresAt} />
      </td>
      <ActionsCell>
        <Button small aria-label={`Revoke ${name}`} isBusy={revoke.isPending} onClick={askToRevoke}>
          Revoke
        </Button>
      </ActionsCell>
    </tr>
  );
}

function Expiry({ at }: { at: string | null }) {
  if (at === null) return 'Never';
  return Date.parse(at) <= Date.now() ? <Badge tone="warn">Expired</Badge> : <Time at={at} />;
}
