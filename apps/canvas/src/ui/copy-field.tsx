import { CopyButton } from './copy-button.tsx';
import styles from './lists.module.css';

/** Text to take elsewhere, such as a link or a command. */
export function CopyField({ what, text }: { what: string; text: string }) {
  return (
    <fieldset aria-label={what} className={styles.copyField}>
      <code>{text}</code>
      <CopyButton text={text} what={what} />
    </fieldset>
  );
}
