import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import styles from './overlay.module.css';
import { Shortcut } from './shortcut.tsx';

export function Menu({
  trigger,
  side,
  children,
}: {
  trigger: ReactElement;
  side?: DropdownMenu.DropdownMenuContentProps['side'];
  children: ReactNode;
}) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className={styles.menu}
          side={side}
          align="end"
          sideOffset={4}
          collisionPadding={8}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface ItemProps
  extends Pick<DropdownMenu.DropdownMenuItemProps, 'onSelect' | 'disabled' | 'children'> {
  icon?: LucideIcon;
  shortcut?: string;
  isDangerous?: boolean;
}

export function MenuItem({ icon: Icon, shortcut, isDangerous, children, ...rest }: ItemProps) {
  return (
    <DropdownMenu.Item className={clsx(styles.item, isDangerous && styles.dangerous)} {...rest}>
      {Icon && <Icon />}
      <span className="grow">{children}</span>
      {shortcut && <Shortcut keys={shortcut} />}
    </DropdownMenu.Item>
  );
}

export function MenuSeparator() {
  return <DropdownMenu.Separator className={styles.separator} />;
}
