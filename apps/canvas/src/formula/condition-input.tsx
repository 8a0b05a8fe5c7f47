import { readCondition } from '@millrace/formula';
import { useMemo, useState } from 'react';
import { Button } from '../ui/button.tsx';
import { useFieldLinks } from '../ui/fields.tsx';
import { Segmented } from '../ui/segmented.tsx';
import { Builder } from './conditions/builder.tsx';
import styles from './conditions/conditions.module.css';
import { FormulaInput, type FormulaInputProps } from './formula-input.tsx';

const VIEWS = [
  ['rules', 'Rules'],
  ['formula', 'Formula'],
] as const;

/** A formula that is a test: built from fields, operators and values, or written out. */
export function ConditionInput(props: Omit<FormulaInputProps, 'kind'>) {
  const { value, onChange, label, readOnly } = props;
  const links = useFieldLinks();
  const condition = useMemo(() => readCondition(value), [value]);
  const [wanted, setWanted] = useState<'rules' | 'formula'>(condition ? 'rules' : 'formula');
  const showsRules = wanted === 'rules' && condition;

  function type(text: string): void {
    // Otherwise the rules would take the editor's place as soon as the text was simple enough.
    setWanted('formula');
    onChange(text);
  }

  return (
    <div className={styles.condition}>
      <Segmented
        label="How to edit the condition"
        value={showsRules ? 'rules' : 'formula'}
        choices={VIEWS}
        onChange={(view) => setWanted(view)}
      />
      {showsRules ? (
        <fieldset
          aria-label={label}
          aria-labelledby={label ? undefined : links['aria-labelledby']}
          aria-describedby={links['aria-describedby']}
        >
          <Builder source={value} condition={condition} onChange={onChange} readOnly={readOnly} />
        </fieldset>
      ) : (
        <FormulaInput {...props} kind="formula" isTest onChange={type} />
      )}
      {wanted === 'rules' && !condition && (
        <div role="status" className={styles.notice}>
          <span className="grow">This formula cannot be shown as rules.</span>
          {!readOnly && (
            <Button small onClick={() => onChange('')}>
              Start again with rules
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
