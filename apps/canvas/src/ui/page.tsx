import type { ReactNode } from 'react';
import styles from './page.module.css';

interface PageProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** Inside a flow's tabs, where the flow's name is the main heading. */
  isTab?: boolean;
  children: ReactNode;
}

export function Page({ title, description, actions, isTab, children }: PageProps) {
  const Heading = isTab ? 'h2' : 'h1';
  return (
    <div className={styles.scroller}>
      {!isTab && <title>{`${title} · Millrace`}</title>}
      <div className={styles.page}>
        <div className={styles.heading}>
          <div className="grow">
            <Heading>{title}</Heading>
            {description && <p className="muted">{description}</p>}
          </div>
          {actions}
        </div>
        {children}
      </div>
    </div>
  );
}
