import { type DragEvent, type ReactNode, useState } from 'react';
import styles from './files.module.css';

interface Props {
  /** Shown while files are held over it. */
  hint: string;
  onDrop(files: File[]): void;
  children: ReactNode;
}

export function DropZone({ hint, onDrop, children }: Props) {
  const [isOver, setOver] = useState(false);
  const handlers = {
    onDragOver(event: DragEvent) {
      if (!event.dataTransfer.types.includes('Files')) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave({ currentTarget, relatedTarget }: DragEvent) {
      if (!(relatedTarget instanceof Node && currentTarget.contains(relatedTarget))) setOver(false);
    },
    onDrop(event: DragEvent) {
      event.preventDefault();
      setOver(false);
      onDrop([...event.dataTransfer.files]);
    },
  };
  return (
    <div className={styles.zone} {...handlers}>
      {children}
      {isOver && (
        <div className={styles.over}>
          <span>{hint}</span>
        </div>
      )}
    </div>
  );
}
