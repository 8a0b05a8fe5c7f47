import {
  Activity,
  BookOpen,
  CalendarClock,
  CircleUser,
  Cpu,
  Folder,
  KeyRound,
  LayoutGrid,
  LogOut,
  type LucideIcon,
  Monitor,
  Moon,
  Plug,
  ScrollText,
  Sun,
  Users,
  Workflow,
} from 'lucide-react';
import { Link, useLocation } from 'wouter';
import { call } from '../api/client.ts';
import { useAction } from '../api/queries.ts';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu.tsx';
import { Tooltip } from '../ui/tooltip.tsx';
import { isAtLeast, type Role, useSession } from './session.ts';
import styles from './shell.module.css';
import { useTheme } from './theme.ts';

export const PLACES: readonly { href: string; name: string; icon: LucideIcon; role: Role }[] = [
  { href: '/', name: 'Flows', icon: Workflow, role: 'viewer' },
  { href: '/runs', name: 'Runs', icon: Activity, role: 'viewer' },
  { href: '/schedules', name: 'Schedules', icon: CalendarClock, role: 'viewer' },
  { href: '/workers', name: 'Workers', icon: Cpu, role: 'viewer' },
  { href: '/connections', name: 'Connections', icon: Plug, role: 'editor' },
  { href: '/files', name: 'Files', icon: Folder, role: 'editor' },
  { href: '/dictionaries', name: 'Dictionaries', icon: BookOpen, role: 'editor' },
  { href: '/examples', name: 'Examples', icon: LayoutGrid, role: 'editor' },
  { href: '/users', name: 'Users', icon: Users, role: 'admin' },
  { href: '/tokens', name: 'API tokens', icon: KeyRound, role: 'viewer' },
  { href: '/audit', name: 'Audit log', icon: ScrollText, role: 'admin' },
];

const THEMES = [
  ['light', 'Light', Sun],
  ['dark', 'Dark', Moon],
  ['system', 'As the system', Monitor],
] as const;

/** Beside a canvas it is only icons. */
export function Navigation({ isNarrow }: { isNarrow: boolean }) {
  const [path] = useLocation();
  const session = useSession().data;
  const { theme } = useTheme();
  const area = `/${path.split('/')[1]}`.replace('/flows', '/');
  // A whole load, so that nothing of this user's stays in memory.
  const signOut = useAction(() => call('DELETE /api/session', {}), {
    onDone: () => location.assign('/sign-in'),
  });
  const account = (
    <button type="button" className={styles.place} aria-label={`Account: ${session?.name}`}>
      <CircleUser />
      <span className="clipped">{session?.name}</span>
    </button>
  );

  return (
    <nav aria-label="Main" className={styles.navigation} data-narrow={isNarrow}>
      <div className={styles.brand}>
        <img src="/icon.svg" alt="" />
        <span>Millrace</span>
      </div>
      {PLACES.filter(({ role }) => isAtLeast(session?.role, role)).map(
        ({ href, name, icon: Icon }) => {
          const link = (
            <Link
              key={href}
              href={href}
              className={styles.place}
              aria-label={name}
              aria-current={href === area ? 'page' : undefined}
            >
              <Icon />
              <span>{name}</span>
            </Link>
          );
          return isNarrow ? (
            <Tooltip key={href} text={name} side="right">
              {link}
            </Tooltip>
          ) : (
            link
          );
        },
      )}
      <div className="grow" />
      <Menu trigger={account} side="right">
        {THEMES.map(([choice, name, icon]) => (
          <MenuItem
            key={choice}
            icon={icon}
            disabled={choice === theme}
            onSelect={() => useTheme.setState({ theme: choice })}
          >
            {name}
          </MenuItem>
        ))}
        <MenuSeparator />
        <MenuItem icon={LogOut} onSelect={() => signOut.mutate()}>
          Sign out
        </MenuItem>
      </Menu>
    </nav>
  );
}
