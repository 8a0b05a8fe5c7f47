import { stringifyJson, type Value } from '@millrace/values';
import { diffWordsWithSpace } from 'diff';
import { Move } from 'lucide-react';
import { useMemo } from 'react';
import { Badge, Notice } from '../../ui/display.tsx';
import { changesBetween, type PartChange, type SettingChange } from './flow-changes.ts';
import styles from './versions.module.css';

/** Past this many changed words, marks would be slow to find and of no help. */
const MOST_MARKED_WORDS = 200;

const CHANGES = {
  added: ['Added', 'good'],
  removed: ['Removed', 'bad'],
  changed: ['Changed', 'accent'],
  renamed: ['Renamed', 'accent'],
} as const;

export function ChangesView({ before, after }: { before: Value; after: Value }) {
  const { parts, moved } = useMemo(() => changesBetween(before, after), [before, after]);
  return (
    <>
      {parts.length === 0 && (
        <Notice>{moved.length > 0 ? 'Only the layout differs.' : 'They are the same.'}</Notice>
      )}
      {parts.map((part) => (
        <Part key={`${part.part} ${part.name}`} {...part} />
      ))}
      {moved.length > 0 && (
        <p className={styles.moved}>
          <Move />
          Moved or resized on the canvas: {moved.join(', ')}
        </p>
      )}
    </>
  );
}

function Part({ part, name, change, formerName, settings }: PartChange) {
  const [word, tone] = CHANGES[change];
  return (
    <section aria-label={`${word} ${part.toLowerCase()} ${name}`} className={styles.part}>
      <div className="row">
        <span className="grow">
          <span className={name ? 'muted' : undefined}>{part}</span>{' '}
          {formerName && `${formerName} → `}
          <strong>{name}</strong>
        </span>
        <Badge tone={tone}>{word}</Badge>
      </div>
      {settings.length > 0 && (
        <dl>
          {settings.map((each) => (
            <div key={each.setting}>
              <dt>{each.setting.replace(/\bwith\./, '')}</dt>
              <Values {...each} />
            </div>
          ))}
        </dl>
      )}
    </section>
  );
}

function Values({ before, after }: SettingChange) {
  // Text is quoted only beside another kind of value, so that "5" and 5 look different.
  const isText = [before, after].every((value) => value === undefined || typeof value === 'string');
  const shown = (value: Value = '') =>
    isText && typeof value === 'string' ? value || '""' : stringifyJson(value);
  const pieces =
    before !== undefined && after !== undefined
      ? diffWordsWithSpace(shown(before), shown(after), { maxEditLength: MOST_MARKED_WORDS })
      : undefined;
  const marked = (value: Value, other: 'added' | 'removed') =>
    pieces
      ?.filter((piece) => !piece[other])
      .map(({ value: text, added, removed }, index) =>
        added || removed ? <mark key={index}>{text}</mark> : text,
      ) ?? shown(value);
  return (
    <dd>
      {before !== undefined && <del>{marked(before, 'added')}</del>}
      {after !== undefined && <ins>{marked(after, 'removed')}</ins>}
    </dd>
  );
}
