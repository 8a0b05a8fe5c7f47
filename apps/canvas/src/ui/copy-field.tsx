import type { ReactNode } from 'react';
import { CopyButton } from './copy-button.tsx';
import styles from './lists.module.css';

/** Text to take elsewhere, such as a link or a command. `children` are further buttons. */
export function CopyField({
  what,
  text,
  children,
}: {
  what: string;
  text: string;
  children?: ReactNode;
}) {
  return (
    <fieldset aria-label={what} className={styles.copyField}>
      <code>{text}</code>
      {children}
      <CopyButton text={text} what={what} />
    </fieldset>
  );
}
