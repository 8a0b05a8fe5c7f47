import type { Value } from '@millrace/values';
import styles from './records.module.css';
import { showValue } from './show-value.ts';

export function ValueText({ value }: { value: Value | undefined }) {
  const { kind, text } = showValue(value);
  return (
    <span className={styles.value} data-kind={kind} data-missing={value === undefined}>
      {text}
    </span>
  );
}
