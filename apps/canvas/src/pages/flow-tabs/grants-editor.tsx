import { Plus, X } from 'lucide-react';
import { useId, useState } from 'react';
import { call } from '../../api/client.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { ROLES, type Role, useHasRole, useSession } from '../../app/session.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Loaded } from '../../ui/display.tsx';
import { Input, Select } from '../../ui/fields.tsx';
import { FormError } from '../../ui/form-dialog.tsx';
import styles from './flow-tabs.module.css';

interface Grant<Level> {
  role?: Role;
  user?: string;
  level: Level;
}

type Levels<Level> = readonly [readonly [Level, string], ...(readonly [Level, string])[]];

const FLOW_LEVELS = [
  ['viewer', 'May view'],
  ['operator', 'May run'],
  ['editor', 'May edit'],
] as const;

const CONNECTION_LEVELS = [
  ['use', 'May use'],
  ['manage', 'May manage'],
] as const;

/**
 * Who may reach a flow or a connection. Show it only to an editor of the flow, or to someone who may
 * manage the connection. It has no form of its own, so it can be inside a dialog.
 */
export function GrantsEditor({ kind, name }: { kind: 'flow' | 'connection'; name: string }) {
  return kind === 'flow' ? <FlowGrants flow={name} /> : <ConnectionGrants name={name} />;
}

function FlowGrants(params: { flow: string }) {
  const isAdmin = useHasRole('admin');
  return (
    <Loaded query={useApi('GET /api/flows/:flow/grants', { params })}>
      {({ grants }) => (
        <GrantList
          saved={grants}
          levels={FLOW_LEVELS}
          whenOpen="Everyone has their own role on this flow."
          isReadOnly={!isAdmin}
          send={(grants) => call('PUT /api/flows/:flow/grants', { params, body: { grants } })}
        />
      )}
    </Loaded>
  );
}

function ConnectionGrants(params: { name: string }) {
  const session = useSession().data;
  const isAdmin = useHasRole('admin');
  return (
    <Loaded query={useApi('GET /api/connections/:name/grants', { params })}>
      {({ grants }) => (
        <GrantList
          saved={grants}
          levels={CONNECTION_LEVELS}
          whenOpen="Every editor may use it, and whoever added it may manage it."
          // The server refuses a list that would lock its sender out.
          first={isAdmin ? undefined : { user: session?.username, level: 'manage' }}
          send={(grants) => call('PUT /api/connections/:name/grants', { params, body: { grants } })}
        />
      )}
    </Loaded>
  );
}

interface GrantListProps<Level> {
  saved: Grant<Level>[];
  levels: Levels<Level>;
  /** What holds while there are no grants. */
  whenOpen: string;
  /** What a new list starts with. */
  first?: Grant<NoInfer<Level>>;
  isReadOnly?: boolean;
  send(grants: Grant<Level>[]): Promise<unknown>;
}

function GrantList<Level extends string>(props: GrantListProps<Level>) {
  const { saved, levels, whenOpen, first, isReadOnly, send } = props;
  const usernames = useId();
  const users = useApi('GET /api/users', {}, { enabled: useHasRole('admin') }).data?.users;
  const [edited, setEdited] = useState<Grant<Level>[]>();
  const grants = edited ?? saved;
  const save = useAction(() => send(grants), {
    refreshes: ['GET /api/flows/:flow/grants', 'GET /api/connections/:name/grants'],
    done: 'Access saved.',
    onDone: () => setEdited(undefined),
    showsError: true,
  });

  function add(): void {
    const before = grants.length === 0 && first ? [first] : grants;
    setEdited([...before, { user: '', level: levels[0][0] }]);
  }

  function discard(): void {
    setEdited(undefined);
    save.reset();
  }

  return (
    <div className="stack">
      <p className="muted">
        {grants.length === 0
          ? whenOpen
          : 'Only admins and those listed here have access, and never above their own role.'}
        {isReadOnly && ' An admin can change this.'}
      </p>
      {grants.map((grant, index) => (
        <GrantRow
          key={index}
          number={index + 1}
          grant={grant}
          levels={levels}
          usernames={usernames}
          isReadOnly={isReadOnly}
          onChange={(changed) => setEdited(grants.toSpliced(index, 1, ...changed))}
        />
      ))}
      <datalist id={usernames}>
        {users?.map(({ username }) => (
          <option key={username} value={username} />
        ))}
      </datalist>
      <FormError error={save.error} />
      {!isReadOnly && (
        <div className="row">
          <Button icon={Plus} onClick={add}>
            {grants.length === 0 ? 'Limit access' : 'Add someone'}
          </Button>
          {edited && (
            <>
              <Button
                kind="primary"
                disabled={grants.some(({ user }) => user?.trim() === '')}
                isBusy={save.isPending}
                onClick={() => save.mutate()}
              >
                Save access
              </Button>
              <Button kind="quiet" onClick={discard}>
                Discard
              </Button>
            </>
          )}
        </div>
      )}
    </div>
  );
}

interface GrantRowProps<Level> {
  number: number;
  grant: Grant<Level>;
  levels: Levels<Level>;
  /** The id of the list of names to suggest. */
  usernames: string;
  isReadOnly?: boolean;
  /** Gives what takes its place, which is nothing if it is removed. */
  onChange(grants: Grant<Level>[]): void;
}

function GrantRow<Level extends string>(props: GrantRowProps<Level>) {
  const { number, grant, levels, usernames, isReadOnly, onChange } = props;
  return (
    <fieldset aria-label={`Grant ${number}`} className={styles.grant} disabled={isReadOnly}>
      <Select
        aria-label="Who"
        value={grant.role ?? ''}
        onChange={({ target }) => {
          const role = ROLES.find((each) => each === target.value);
          onChange([{ ...(role ? { role } : { user: '' }), level: grant.level }]);
        }}
      >
        <option value="">One user</option>
        {ROLES.map((role) => (
          <option key={role} value={role}>
            {role === 'admin' ? 'Admins' : `Every ${role} and above`}
          </option>
        ))}
      </Select>
      {!grant.role && (
        <Input
          aria-label="Username"
          placeholder="Username"
          list={usernames}
          value={grant.user ?? ''}
          onChange={({ target }) => onChange([{ ...grant, user: target.value }])}
        />
      )}
      <Select
        aria-label="Level"
        value={grant.level}
        onChange={({ target }) => {
          const [level] = levels[target.selectedIndex] ?? levels[0];
          onChange([{ ...grant, level }]);
        }}
      >
        {levels.map(([level, label]) => (
          <option key={level} value={level}>
            {label}
          </option>
        ))}
      </Select>
      {!isReadOnly && <IconButton icon={X} label="Remove" onClick={() => onChange([])} />}
    </fieldset>
  );
}
