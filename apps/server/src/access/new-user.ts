import { randomUUID } from 'node:crypto';
import type { UserRow } from '@millrace/store/server/access-tables';
import type { Clock } from '../clock.ts';
import type { Role } from './caller.ts';
import { timestamp } from './times.ts';

/** A user who has no password yet. */
export function newUser(username: string, role: Role, clock: Clock): UserRow {
  return {
    id: randomUUID(),
    username,
    role,
    password_hash: null,
    is_owner: 0,
    is_disabled: 0,
    created_at: timestamp(clock),
  };
}
