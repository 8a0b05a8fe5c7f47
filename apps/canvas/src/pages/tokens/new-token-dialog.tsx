import { useState } from 'react';
import { call } from '../../api/client.ts';
import { type Role, useSession } from '../../app/session.ts';
import { Field, Input, Select } from '../../ui/fields.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { ShownOnce } from '../../ui/shown-once.tsx';
import { ROLE_MEANINGS, RoleSelect } from '../users/role-select.tsx';

const LIFETIME_DAYS = [7, 30, 90, 365];

export function NewTokenDialog({ onClose }: { onClose(): void }) {
  const ownRole = useSession().data?.role ?? 'viewer';
  const [name, setName] = useState('');
  // An admin's token can invite users, so that takes a choice.
  const [role, setRole] = useState<Role>(ownRole === 'admin' ? 'editor' : ownRole);
  const [days, setDays] = useState('90');
  const [token, setToken] = useState<string>();

  if (token) {
    return (
      <ShownOnce
        title="Your new token"
        description={
          <>
            Copy it now, as it is not shown again. Send it as{' '}
            <code>Authorization: Bearer TOKEN</code>.
          </>
        }
        what="token"
        text={token}
        onClose={onClose}
      />
    );
  }
  const body = { name, role, days: days ? Number(days) : undefined };
  return (
    <FormDialog
      title="New token"
      action="Create"
      work={() => call('POST /api/tokens', { body })}
      refreshes={['GET /api/tokens']}
      onDone={(created) => setToken(created.token)}
      onClose={onClose}
    >
      <Field label="Name" hint="What it is for.">
        <Input
          required
          maxLength={100}
          autoComplete="off"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </Field>
      <Field label="Role" hint={ROLE_MEANINGS[role]}>
        <RoleSelect value={role} highest={ownRole} onChange={setRole} />
      </Field>
      <Field label="Expires">
        <Select value={days} onChange={({ target }) => setDays(target.value)}>
          {LIFETIME_DAYS.map((count) => (
            <option key={count} value={count}>
              In {count} days
            </option>
          ))}
          <option value="">Never</option>
        </Select>
      </Field>
    </FormDialog>
  );
}
