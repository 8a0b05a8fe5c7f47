import { ToggleGroup } from 'radix-ui';
import type { ReactNode } from 'react';
import styles from './display.module.css';

interface Props<Choice extends string> {
  label: string;
  value: Choice;
  choices: readonly (readonly [value: Choice, label: ReactNode])[];
  onChange(value: Choice): void;
}

/** A choice between a few views or modes. */
export function Segmented<Choice extends string>({
  label,
  value,
  choices,
  onChange,
}: Props<Choice>) {
  return (
    <ToggleGroup.Root type="single" aria-label={label} value={value} className={styles.segmented}>
      {choices.map(([choice, text]) => (
        <ToggleGroup.Item key={choice} value={choice} onClick={() => onChange(choice)}>
          {text}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
