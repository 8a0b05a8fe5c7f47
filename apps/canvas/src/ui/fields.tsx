import clsx from 'clsx';
import { Switch as Radix } from 'radix-ui';
import { type ComponentProps, createContext, type ReactNode, use, useId } from 'react';
import styles from './fields.module.css';

export interface FieldLinks {
  id?: string;
  'aria-labelledby'?: string;
  'aria-describedby'?: string;
  'aria-invalid'?: boolean;
}

const FieldContext = createContext<FieldLinks>({});

/** The attributes that tie a control to the `Field` around it. */
export function useFieldLinks(): FieldLinks {
  return use(FieldContext);
}

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  /** Shown at the far end of the label's line. */
  aside?: ReactNode;
  /** One control. */
  children: ReactNode;
}

export function Field({ label, hint, error, aside, children }: FieldProps) {
  const id = useId();
  const links = {
    id,
    'aria-labelledby': `${id}label`,
    'aria-describedby': hint || error ? `${id}note` : undefined,
    'aria-invalid': !!error,
  };
  return (
    <div className={styles.field}>
      <div className="row">
        <label id={`${id}label`} htmlFor={id} className="grow">
          {label}
        </label>
        {aside}
      </div>
      <FieldContext value={links}>{children}</FieldContext>
      {(error || hint) && (
        <div id={`${id}note`} className={error ? styles.error : styles.hint}>
          {error || hint}
        </div>
      )}
    </div>
  );
}

/** For a control of another make that should look like these. */
export const CONTROL_CLASS = styles.control;

export function Input({ className, ...rest }: ComponentProps<'input'>) {
  return <input className={clsx(styles.control, className)} {...useFieldLinks()} {...rest} />;
}

export function TextArea({ className, ...rest }: ComponentProps<'textarea'>) {
  return <textarea className={clsx(styles.control, className)} {...useFieldLinks()} {...rest} />;
}

export function Select({ className, ...rest }: ComponentProps<'select'>) {
  return (
    <select
      className={clsx(styles.control, styles.select, className)}
      {...useFieldLinks()}
      {...rest}
    />
  );
}

export function Switch(props: Radix.SwitchProps) {
  return (
    <Radix.Root className={styles.switch} {...useFieldLinks()} {...props}>
      <Radix.Thumb />
    </Radix.Root>
  );
}
