import { ROLES } from '../caller.ts';

export const homeScript = `
import { api, attempt, badge, byId, element, onSubmit, showAccount, table, when } from './common.js';

const ROLES = ${JSON.stringify(ROLES)};
const form = byId('new-token');

async function showFlows() {
  const { flows } = await api('GET', '/flows');
  const rows = flows.map(({ id, name, isActive, version, tags }) => [
    id,
    name ?? '',
    badge(version ? (isActive ? 'active' : 'inactive') : 'draft'),
    version ?? '',
    tags.join(', '),
  ]);
  const headings = ['Flow', 'Name', 'State', 'Version', 'Tags'];
  byId('flows').replaceChildren(table(headings, rows, 'No flows yet. Send some with millrace push.'));
}

async function showRuns() {
  const { runs } = await api('GET', '/runs?limit=20');
  const rows = runs.map(({ id, flow, status, trigger, startedAt, error }) => [
    element('a', { href: '/runs/' + encodeURIComponent(id) }, when(startedAt)),
    flow,
    badge(status),
    trigger,
    error ?? '',
  ]);
  const headings = ['Started', 'Flow', 'Status', 'Trigger', 'Error'];
  byId('runs').replaceChildren(table(headings, rows, 'No runs yet.'));
}

function revokeButton({ id, name }) {
  const revoke = async () => {
    await api('DELETE', '/tokens/' + id);
    byId('token').textContent = 'Revoked ' + name + '.';
    await showTokens();
  };
  const onclick = () => confirm('Revoke ' + name + '?') && attempt(revoke);
  return element('button', { className: 'quiet', ariaLabel: 'Revoke ' + name, onclick }, 'Revoke');
}

async function showTokens() {
  const { tokens } = await api('GET', '/tokens');
  const rows = tokens.map((token) => [
    token.name,
    token.username,
    token.role,
    when(token.expiresAt) || 'Never',
    revokeButton(token),
  ]);
  const headings = ['Name', 'User', 'Role', 'Expires', 'Action'];
  byId('tokens').replaceChildren(table(headings, rows, 'No tokens yet.'));
}

onSubmit(form, async ({ name, role, days }) => {
  const { token } = await api('POST', '/tokens', { name, role, days: Number(days) || undefined });
  byId('token').replaceChildren('Copy it now. It is not shown again: ', element('code', {}, token));
  form.reset();
  await showTokens();
  byId('token').scrollIntoView({ block: 'center' });
});

attempt(async () => {
  const { role } = await showAccount();
  const offered = ROLES.slice(0, ROLES.indexOf(role) + 1);
  form.elements.role.append(...offered.map((each) => element('option', {}, each)));
  await Promise.all([showFlows(), showRuns(), showTokens()]);
});
`;
