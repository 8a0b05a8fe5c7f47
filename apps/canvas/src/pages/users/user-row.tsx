import { Ellipsis, Link2, Trash2, UserCheck, UserX } from 'lucide-react';
import { call, type ReplyOf, type RequestOf } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { useSession } from '../../app/session.ts';
import { IconButton } from '../../ui/button.tsx';
import { ActionsCell } from '../../ui/cells.tsx';
import { confirm } from '../../ui/confirm.tsx';
import { Badge } from '../../ui/display.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../ui/menu.tsx';
import { Time } from '../../ui/time.tsx';
import { ROLE_NAMES, RoleSelect } from './role-select.tsx';

const STATUSES = {
  active: ['Active', 'good'],
  invited: ['Invited', 'accent'],
  disabled: ['Disabled', 'plain'],
} as const;

interface UserRowProps {
  user: ReplyOf<'GET /api/users'>['users'][number];
  onLink(link: ReplyOf<'POST /api/users/:username/reset-link'>): void;
}

export function UserRow({ user, onLink }: UserRowProps) {
  const { username, role, status, isOwner, createdAt } = user;
  const params = { username };
  const isSelf = useSession().data?.username === username;
  // No one may change the owner, and an admin's own change would lock them out of this page.
  const isFixed = isOwner || isSelf;
  const isDisabled = status === 'disabled';
  const [statusText, tone] = STATUSES[status];

  const change = useAction(
    (body: RequestOf<'PATCH /api/users/:username'>['body']) =>
      call('PATCH /api/users/:username', { params, body }),
    { refreshes: ['GET /api/users'], done: `Saved the change to ${username}.` },
  );
  const makeLink = useAction(() => call('POST /api/users/:username/reset-link', { params }), {
    onDone: onLink,
  });
  const remove = useAction(() => call('DELETE /api/users/:username', { params }), {
    refreshes: ['GET /api/users'],
    done: `Removed ${username}.`,
  });

  async function askToRemove(): Promise<void> {
    const isSure = await confirm({
      title: `Remove ${username}?`,
      text: 'Their sessions and API tokens stop working, and their grants pass to admins. Their flows stay.',
      action: 'Remove',
      isDangerous: true,
    });
    if (isSure) remove.mutate();
  }

  return (
    <tr>
      <td>
        <div className="row">
          {username}
          {isOwner && <Badge>Owner</Badge>}
          {isSelf && <Badge>You</Badge>}
        </div>
      </td>
      <td width={170}>
        {isFixed ? (
          ROLE_NAMES[role]
        ) : (
          <RoleSelect
            aria-label={`Role of ${username}`}
            value={(change.isPending && change.variables?.role) || role}
            onChange={(chosen) => change.mutate({ role: chosen })}
          />
        )}
      </td>
      <td>
        <Badge tone={tone}>{statusText}</Badge>
      </td>
      <td className="muted">
        <Time at={createdAt} />
      </td>
      <ActionsCell>
        {!isFixed && (
          <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${username}`} />}>
            {!isDisabled && (
              <MenuItem icon={Link2} onSelect={() => makeLink.mutate()}>
                {status === 'invited' ? 'New invitation link' : 'Password reset link'}
              </MenuItem>
            )}
            <MenuItem
              icon={isDisabled ? UserCheck : UserX}
              onSelect={() => change.mutate({ isDisabled: !isDisabled })}
            >
              {isDisabled ? 'Enable' : 'Disable'}
            </MenuItem>
            <MenuSeparator />
            <MenuItem icon={Trash2} isDangerous onSelect={askToRemove}>
              Remove
            </MenuItem>
          </Menu>
        )}
      </ActionsCell>
    </tr>
  );
}
