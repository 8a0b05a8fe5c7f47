import clsx from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import { Link } from 'wouter';
import styles from './button.module.css';
import { Tooltip } from './tooltip.tsx';

interface Look {
  /** One `primary` to a screen. */
  kind?: 'primary' | 'plain' | 'quiet' | 'danger';
  small?: boolean;
  icon?: LucideIcon;
}

type ButtonProps = ComponentProps<'button'> & Look & { isBusy?: boolean };

function classOf({ kind = 'plain', small }: Look, more?: string): string {
  return clsx(styles.button, styles[kind], small && styles.small, more);
}

export function Button({
  kind,
  small,
  icon: Icon,
  isBusy,
  className,
  children,
  disabled,
  ...rest
}: ButtonProps) {
  return (
    <button
      type="button"
      className={classOf({ kind, small }, className)}
      disabled={disabled || isBusy}
      {...rest}
    >
      {isBusy ? <LoaderCircle className={styles.spinning} /> : Icon && <Icon />}
      {children}
    </button>
  );
}

/** `label` is its name for a screen reader, and its tooltip. */
export function IconButton({
  label,
  shortcut,
  className,
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string; shortcut?: string }) {
  return (
    <Tooltip text={label} shortcut={shortcut}>
      <Button
        kind="quiet"
        aria-label={label}
        className={clsx(styles.square, className)}
        {...rest}
      />
    </Tooltip>
  );
}

/** With `download`, it leaves the app's own routing. */
export function LinkButton({
  href,
  download,
  icon: Icon,
  children,
  ...look
}: Look & Pick<ComponentProps<'a'>, 'download' | 'children'> & { href: string }) {
  const Anchor = download === undefined ? Link : 'a';
  return (
    <Anchor href={href} download={download} className={classOf(look)}>
      {Icon && <Icon />}
      {children}
    </Anchor>
  );
}
