import { messageOf } from '@millrace/values';
import type { UseQueryResult } from '@tanstack/react-query';
import clsx from 'clsx';
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './display.module.css';

export type Tone = 'plain' | 'accent' | 'good' | 'warn' | 'bad';

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }) {
  return <span className={clsx(styles.badge, styles[tone])}>{children}</span>;
}

const NOTICE_ICONS = {
  plain: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

export function Notice({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }) {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div role={tone === 'bad' ? 'alert' : 'status'} className={clsx(styles.notice, styles[tone])}>
      <Icon />
      <div className="grow">{children}</div>
    </div>
  );
}

/** Says what is missing, and what to do about it. */
export function EmptyState({
  icon: Icon,
  title,
  actions,
  children,
}: {
  icon: LucideIcon;
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className={styles.empty}>
      <span className={styles.emptyIcon}>
        <Icon />
      </span>
      <h2>{title}</h2>
      <p className="muted">{children}</p>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

export function Card({ className, ...rest }: ComponentProps<'div'>) {
  return <div className={clsx(styles.card, className)} {...rest} />;
}

/** Takes `thead` and `tbody`. A cell with `data-number` is set to the right. */
export function Table({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className={styles.table}>
      <table aria-label={label}>{children}</table>
    </div>
  );
}

/** It appears only if the wait is long enough to notice. */
export function Loading() {
  return (
    <p role="status" className={styles.loading}>
      Loading…
    </p>
  );
}

export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children(data: Data): ReactNode;
}) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Notice tone="bad">{messageOf(query.error)}</Notice> : <Loading />;
}
