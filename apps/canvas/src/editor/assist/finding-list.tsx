import { Check, Info, LockKeyhole, TriangleAlert } from 'lucide-react';
import { Words } from '../../schema-form/words.tsx';
import styles from './assist.module.css';
import type { Finding } from './findings.ts';

const ICONS = { good: Check, warn: TriangleAlert, secret: LockKeyhole, plain: Info };

export function FindingList({ findings }: { findings: readonly Finding[] }) {
  return (
    <ul aria-label="What was found" className={styles.findings}>
      {findings.map(({ tone, text }) => {
        const Icon = ICONS[tone];
        return (
          <li key={text} data-tone={tone}>
            <Icon />
            <span className="grow">
              <Words text={text} />
            </span>
          </li>
        );
      })}
    </ul>
  );
}
