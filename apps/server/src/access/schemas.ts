import { z } from '@millrace/kit';
import type { UserRow } from '@millrace/store/server/access-tables';
import { ROLES } from './caller.ts';
import { ADMIN_TOKEN_NAME, STRANGER_NAME } from './identity.ts';

export const role = z.enum(ROLES);

export const username = z.string().trim().toLowerCase().max(254, 'It is over 254 characters.');

export const newUsername = username
  .regex(
    /^[a-z0-9][a-z0-9._+@-]*$/,
    'Use letters, digits and . _ + @ -, and start with a letter or digit.',
  )
  .refine((name) => ![ADMIN_TOKEN_NAME, STRANGER_NAME].includes(name), 'That name is reserved.')
  .describe('A name or an email address. Case does not matter.');

export const password = z.string().max(1024, 'It is over 1,024 characters.');

export const newPassword = password
  .min(12, 'Use at least 12 characters.')
  .describe('At least 12 characters.');

export const linkToken = z.string().describe('What follows `#token=` in the link.');

export const userReply = z.object({
  username: z.string(),
  role,
  status: z.enum(['invited', 'active', 'disabled']),
  isOwner: z.boolean(),
  createdAt: z.string(),
});

export function describeUser(user: UserRow): z.output<typeof userReply> {
  const whenEnabled = user.password_hash === null ? 'invited' : 'active';
  return {
    username: user.username,
    role: user.role,
    status: user.is_disabled ? 'disabled' : whenEnabled,
    isOwner: user.is_owner === 1,
    createdAt: user.created_at,
  };
}
