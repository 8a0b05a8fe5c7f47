import type { ReactNode } from 'react';
import { useAction } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Field, Input } from '../../ui/fields.tsx';
import { FormError } from '../../ui/form-dialog.tsx';
import styles from './account.module.css';
import { nextPage } from './next-page.ts';
import { PasswordField } from './password-field.tsx';

export function AccountCard({
  title,
  description,
  children,
}: {
  title: string;
  description: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className={styles.card}>
      <title>{`${title} · Millrace`}</title>
      <div>
        <h1>{title}</h1>
        <p className="muted">{description}</p>
      </div>
      {children}
    </div>
  );
}

interface Credentials {
  username: string;
  password: string;
}

interface AccountFormProps {
  action: string;
  isNewPassword?: boolean;
  /** It is shown though it cannot be changed, so that a password manager files the password under it. */
  username?: string;
  send(credentials: Credentials): Promise<unknown>;
}

export function AccountForm({ action, isNewPassword, username, send }: AccountFormProps) {
  // A whole load drops the link's token, and is what password managers take for a success.
  const submit = useAction(send, {
    showsError: true,
    onDone: () => location.replace(nextPage(location)),
  });
  return (
    <form
      className="stack"
      method="post"
      onSubmit={(event) => {
        event.preventDefault();
        // Read from the form, as a password manager may fill it without an event.
        const typed = new FormData(event.currentTarget);
        submit.mutate({
          username: String(typed.get('username')),
          password: String(typed.get('password')),
        });
      }}
    >
      <Field label="Username" hint={isNewPassword && !username && 'A name or an email address.'}>
        <Input
          required
          name="username"
          autoComplete="username"
          autoCapitalize="none"
          spellCheck={false}
          autoFocus={!username}
          readOnly={!!username}
          defaultValue={username}
        />
      </Field>
      <PasswordField
        label="Password"
        name="password"
        isNew={isNewPassword}
        autoFocus={!!username}
      />
      <FormError error={submit.error} />
      <Button type="submit" kind="primary" isBusy={submit.isPending || submit.isSuccess}>
        {action}
      </Button>
    </form>
  );
}
