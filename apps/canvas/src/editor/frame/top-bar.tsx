import type { ReactNode } from 'react';
import { Link } from 'wouter';
import styles from './frame.module.css';

interface TopBarProps {
  /** The list that it came from. */
  parent: { name: string; href: string };
  title: string;
  /** Beside the title. */
  state?: ReactNode;
  tabs: readonly { name: string; href: string; isCurrent: boolean }[];
  actions?: ReactNode;
}

export function TopBar({ parent, title, state, tabs, actions }: TopBarProps) {
  return (
    <header className={styles.bar}>
      <title>{`${title} · Millrace`}</title>
      <div className={styles.heading}>
        <Link href={parent.href} className="clipped">
          {parent.name}
        </Link>
        <span aria-hidden>/</span>
        <h1 className="clipped">{title}</h1>
        {state}
      </div>
      <nav aria-label="Views" className={styles.tabs}>
        {tabs.map(({ name, href, isCurrent }) => (
          <Link key={name} href={href} aria-current={isCurrent ? 'page' : undefined}>
            {name}
          </Link>
        ))}
      </nav>
      <div className={styles.actions}>{actions}</div>
    </header>
  );
}
