import type { ComponentProps } from 'react';
import { isAtLeast, ROLES, type Role } from '../../app/session.ts';
import { Select } from '../../ui/fields.tsx';

export const ROLE_NAMES: Readonly<Record<Role, string>> = {
  viewer: 'Viewer',
  operator: 'Operator',
  editor: 'Editor',
  admin: 'Admin',
};

export const ROLE_MEANINGS: Readonly<Record<Role, string>> = {
  viewer: 'May see flows and runs.',
  operator: 'May see and run flows, move pointers and replay rejects.',
  editor: 'May change, publish and run flows, add connections and reach the files.',
  admin: 'May do everything, which includes managing users.',
};

interface RoleSelectProps extends Omit<ComponentProps<'select'>, 'onChange'> {
  value: Role;
  highest?: Role;
  onChange(role: Role): void;
}

export function RoleSelect({ highest = 'admin', onChange, ...select }: RoleSelectProps) {
  const roles = ROLES.filter((role) => isAtLeast(highest, role));
  return (
    <Select
      {...select}
      onChange={({ target }) => onChange(roles[target.selectedIndex] ?? 'viewer')}
    >
      {roles.map((role) => (
        <option key={role} value={role}>
          {ROLE_NAMES[role]}
        </option>
      ))}
    </Select>
  );
}
