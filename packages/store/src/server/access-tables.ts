export type StoredRole = 'viewer' | 'operator' | 'editor' | 'admin';

export interface UserRow {
  id: string;
  username: string;
  role: StoredRole;
  /** Null until the invitation is taken up. */
  password_hash: string | null;
  is_owner: number;
  is_disabled: number;
  created_at: string;
}

export interface SessionRow {
  hash: string;
  user_id: string;
  expires_at: string;
}

/** An invitation or a reset. A user has at most one. */
export interface PasswordLinkRow extends SessionRow {
  /** The admin who made it, unless that was the command line or `MILLRACE_TOKEN`. */
  issuer_id: string | null;
}

export interface ApiTokenRow {
  id: string;
  hash: string;
  user_id: string;
  name: string;
  role: StoredRole;
  created_at: string;
  expires_at: string | null;
}

export interface GrantRow {
  kind: 'flow' | 'connection';
  name: string;
  holder_kind: 'role' | 'user';
  /** A role, or a user's id. */
  holder: string;
  level: 'viewer' | 'operator' | 'editor' | 'use' | 'manage';
}

export interface AuditRow {
  /** Starts with `logged_at`, so that the key alone gives order and age. */
  id: string;
  logged_at: string;
  actor: string;
  action: string;
  path: string;
  details: string;
  address: string;
}

export interface AccessTables {
  users: UserRow;
  sessions: SessionRow;
  password_links: PasswordLinkRow;
  api_tokens: ApiTokenRow;
  grants: GrantRow;
  connection_creators: { name: string; user_id: string };
  audit_log: AuditRow;
}
