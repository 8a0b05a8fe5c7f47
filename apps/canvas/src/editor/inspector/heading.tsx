import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { IconButton } from '../../ui/button.tsx';
import { useEditor } from '../store.ts';
import { keepFocusOn } from './focus.ts';
import styles from './inspector.module.css';

interface HeadingProps {
  icon: ReactNode;
  title: ReactNode;
  subtitle: ReactNode;
  onClose(): void;
}

export function Heading({ icon, title, subtitle, onClose }: HeadingProps) {
  return (
    <div className={styles.heading}>
      {icon}
      <div className="grow">
        {title}
        <p className={styles.subtitle}>{subtitle}</p>
      </div>
      <IconButton icon={X} label="Close the inspector" shortcut="Esc" onClick={onClose} />
    </div>
  );
}

interface NameProps {
  label: string;
  name: string;
  mistakeIn(name: string): string | undefined;
  onRename(name: string): void;
}

/** A heading that can be typed in. Enter or leaving it renames, and Escape takes the typing back. */
export function NameInPlace({ label, name, mistakeIn, onRename }: NameProps) {
  const id = useId();
  const [text, setText] = useState(name);
  const isReadOnly = useEditor((state) => state.isReadOnly);
  const wanted = text.trim();
  const mistake = wanted === name ? undefined : mistakeIn(wanted);
  if (isReadOnly) return <h2 className="clipped">{name}</h2>;

  function rename(nextFocus: EventTarget | null): void {
    if (wanted === name || mistake) return;
    keepFocusOn(nextFocus);
    onRename(wanted);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter') rename(event.currentTarget);
    if (event.key !== 'Escape' || text === name) return;
    event.preventDefault();
    setText(name);
  }

  return (
    <>
      <h2 className="unseen">{name}</h2>
      <input
        aria-label={label}
        aria-invalid={!!mistake}
        aria-describedby={mistake && id}
        title="Rename"
        autoComplete="off"
        spellCheck={false}
        className={styles.name}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onBlur={({ relatedTarget }) => rename(relatedTarget)}
        onKeyDown={onKeyDown}
      />
      {mistake && (
        <p id={id} role="alert" className={styles.mistake}>
          {mistake}
        </p>
      )}
    </>
  );
}
