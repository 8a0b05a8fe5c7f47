import { UserPlus, Users } from 'lucide-react';
import { useState } from 'react';
import { call, type ReplyOf } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import type { Role } from '../../app/session.ts';
import { Button } from '../../ui/button.tsx';
import { Columns } from '../../ui/cells.tsx';
import { EmptyState, Loaded, Table } from '../../ui/display.tsx';
import { Field, Input } from '../../ui/fields.tsx';
import { ForRole } from '../../ui/for-role.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { moment } from '../../ui/format.ts';
import { Page } from '../../ui/page.tsx';
import { ShownOnce } from '../../ui/shown-once.tsx';
import { ROLE_MEANINGS, RoleSelect } from './role-select.tsx';
import { UserRow } from './user-row.tsx';

type IssuedLink = ReplyOf<'POST /api/users'>;

export default function UsersPage() {
  return (
    <ForRole least="admin" title="Users">
      <AllUsers />
    </ForRole>
  );
}

function AllUsers() {
  const query = useApi('GET /api/users', {});
  const [isInviting, setInviting] = useState(false);
  const [issued, setIssued] = useState<IssuedLink>();
  const invite = (
    <Button kind="primary" icon={UserPlus} onClick={() => setInviting(true)}>
      Invite user
    </Button>
  );
  return (
    <Page title="Users" description="Who can sign in, and what each may do." actions={invite}>
      <Loaded query={query}>
        {({ users }) => (
          <>
            <Table label="Users">
              <Columns names={['User', 'Role', 'Status', 'Added']} hasActions />
              <tbody>
                {users.map((user) => (
                  <UserRow key={user.username} user={user} onLink={setIssued} />
                ))}
              </tbody>
            </Table>
            {users.length === 1 && (
              <EmptyState icon={Users} title="It is just you so far">
                Invite someone to get a link that you pass on. They choose their own password.
              </EmptyState>
            )}
          </>
        )}
      </Loaded>
      {isInviting && (
        <InviteDialog
          onClose={() => setInviting(false)}
          onDone={(link) => {
            setInviting(false);
            setIssued(link);
          }}
        />
      )}
      {issued && (
        <ShownOnce
          title={`${issued.user.status === 'invited' ? 'Invitation' : 'Reset link'} for ${issued.user.username}`}
          description={`Pass this link on now, as it is not shown again. It works once, until ${moment(issued.expiresAt)}.`}
          what="link"
          text={issued.link}
          onClose={() => setIssued(undefined)}
        />
      )}
    </Page>
  );
}

function InviteDialog(props: { onDone(link: IssuedLink): void; onClose(): void }) {
  const [username, setUsername] = useState('');
  const [role, setRole] = useState<Role>('editor');
  return (
    <FormDialog
      title="Invite user"
      description="You get a link to pass on. No email is sent."
      action="Create link"
      work={() => call('POST /api/users', { body: { username, role } })}
      refreshes={['GET /api/users']}
      {...props}
    >
      <Field label="Username" hint="A name or an email address.">
        <Input
          required
          autoComplete="off"
          autoCapitalize="none"
          value={username}
          onChange={({ target }) => setUsername(target.value)}
        />
      </Field>
      <Field label="Role" hint={ROLE_MEANINGS[role]}>
        <RoleSelect value={role} onChange={setRole} />
      </Field>
    </FormDialog>
  );
}
