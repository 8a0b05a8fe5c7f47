import { type ReactNode, useId } from 'react';
import styles from './lists.module.css';

interface SectionProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** That of its heading: 3 inside a flow's tab. */
  level?: 2 | 3;
  children?: ReactNode;
}

export function Section({ title, description, actions, level = 3, children }: SectionProps) {
  const id = useId();
  const Heading = level === 2 ? 'h2' : 'h3';
  return (
    <section aria-labelledby={id} className={styles.section}>
      <div className="row">
        <div className="grow">
          <Heading id={id}>{title}</Heading>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}
