import { Eye, EyeOff } from 'lucide-react';
import { type ComponentProps, useState } from 'react';
import { IconButton } from '../../ui/button.tsx';
import { Field, Input } from '../../ui/fields.tsx';
import styles from './account.module.css';

const SHORTEST_PASSWORD = 12;

export function PasswordField({
  label,
  isNew,
  ...input
}: ComponentProps<'input'> & { label: string; isNew?: boolean }) {
  const [isShown, setShown] = useState(false);
  return (
    <Field label={label} hint={isNew && `At least ${SHORTEST_PASSWORD} characters.`}>
      <div className={styles.password}>
        <Input
          required
          type={isShown ? 'text' : 'password'}
          autoComplete={isNew ? 'new-password' : 'current-password'}
          minLength={isNew ? SHORTEST_PASSWORD : undefined}
          spellCheck={false}
          {...input}
        />
        <IconButton
          small
          icon={isShown ? EyeOff : Eye}
          label={isShown ? 'Hide what is typed' : 'Show what is typed'}
          onClick={() => setShown(!isShown)}
        />
      </div>
    </Field>
  );
}
