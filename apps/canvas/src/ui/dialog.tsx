import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { Button } from './button.tsx';
import styles from './overlay.module.css';

interface DialogProps {
  title: string;
  description?: ReactNode;
  width?: number;
  /** Its buttons. The one of type `submit` calls `onSubmit`, as Enter does. */
  footer?: ReactNode;
  onSubmit?(): void;
  /** Without it, only the dialog's own buttons close it. */
  onClose?(): void;
  children?: ReactNode;
}

/** It is open for as long as it is rendered. */
export function Dialog({
  title,
  description,
  width = 460,
  footer,
  onSubmit,
  onClose,
  children,
}: DialogProps) {
  const [opener] = useState(openingElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={styles.backdrop} />
        <Radix.Content
          className={styles.dialog}
          style={{ width }}
          {...(!description && { 'aria-describedby': undefined })}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
        >
          <form
            onSubmit={(event) => {
              event.preventDefault();
              event.stopPropagation();
              onSubmit?.();
            }}
          >
            <div className={styles.heading}>
              <Radix.Title>{title}</Radix.Title>
              {description && (
                <Radix.Description className="muted">{description}</Radix.Description>
              )}
            </div>
            {children && <div className={`stack ${styles.body}`}>{children}</div>}
            {footer && <div className={styles.footer}>{footer}</div>}
          </form>
          {onClose && (
            <Radix.Close asChild>
              <Button kind="quiet" small icon={X} aria-label="Close" className={styles.close} />
            </Radix.Close>
          )}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** A menu's item is gone by the time that the dialog closes, so its button stands in. */
function openingElement(): Element | null {
  const { activeElement } = document;
  const menuButton = activeElement?.closest('[role="menu"]')?.getAttribute('aria-labelledby');
  return menuButton ? document.getElementById(menuButton) : activeElement;
}
