import { useState } from 'react';
import { call } from '../../api/client.ts';
import { useSession } from '../../app/session.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { PasswordField } from '../account/password-field.tsx';

export function PasswordDialog({ onClose }: { onClose(): void }) {
  const username = useSession().data?.username ?? '';
  const [current, setCurrent] = useState('');
  const [password, setPassword] = useState('');
  return (
    <FormDialog
      title="Change password"
      action="Change password"
      work={() => call('PUT /api/session/password', { body: { current, password } })}
      done="Your password is changed."
      onClose={onClose}
    >
      {/* It tells a password manager which entry to update. */}
      <input hidden readOnly name="username" autoComplete="username" value={username} />
      <PasswordField
        label="Current password"
        value={current}
        onChange={({ target }) => setCurrent(target.value)}
      />
      <PasswordField
        isNew
        label="New password"
        value={password}
        onChange={({ target }) => setPassword(target.value)}
      />
    </FormDialog>
  );
}
