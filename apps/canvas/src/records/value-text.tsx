import type { Value } from '@millrace/values';
import styles from './records.module.css';
import { showValue } from './show-value.ts';

export function ValueText({ value, isAllText }: { value: Value | undefined; isAllText?: boolean }) {
  const { kind, text } = showValue(value, isAllText);
  return (
    <span className={styles.value} data-kind={kind} data-missing={value === undefined}>
      {text}
    </span>
  );
}
