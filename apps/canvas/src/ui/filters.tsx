import { Search, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { EmptyState } from './display.tsx';
import { Input, Select } from './fields.tsx';
import styles from './lists.module.css';

export function FilterBar({ children }: { children: ReactNode }) {
  return <div className={styles.bar}>{children}</div>;
}

interface FilterProps {
  label: string;
  value: string | undefined;
  onChange(value: string): void;
}

export function SearchBox({ label, value = '', onChange }: FilterProps) {
  return (
    <div className={styles.search}>
      <Search />
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}

/** `all` names the choice of no filter. A value from a link is shown even if it is not on offer. */
export function FilterSelect({
  label,
  all,
  choices,
  value = '',
  onChange,
}: FilterProps & { all: string; choices: Iterable<readonly [value: string, label: string]> }) {
  const labels = new Map([['', all], ...choices]);
  if (!labels.has(value)) labels.set(value, value);
  return (
    <div className={styles.choice}>
      <Select aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
        {[...labels].map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </Select>
    </div>
  );
}

/** Choices that are their own labels, each once and in order. */
export function plainChoices(values: Iterable<string>): [string, string][] {
  return [...new Set(values)].sort().map((value) => [value, value]);
}

export function NoMatch({ what, onClear }: { what: string; onClear(): void }) {
  return (
    <EmptyState
      icon={SearchX}
      title={`No ${what} match`}
      actions={<Button onClick={onClear}>Clear filters</Button>}
    >
      Change the filters, or clear them to see everything.
    </EmptyState>
  );
}
