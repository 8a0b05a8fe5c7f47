export const accountScript = `
import { api, attempt, byId, onSubmit } from './common.js';

const form = document.querySelector('form');
const token = new URLSearchParams(location.hash.slice(1)).get('token') ?? '';

/** The page that was asked for, if it is on this server. */
function nextPage() {
  const next = new URLSearchParams(location.search).get('next') ?? '/';
  const url = URL.canParse(next, location.origin) && new URL(next, location.origin);
  return url && url.href.startsWith(location.origin + '/') ? url.href : '/';
}

const send = {
  'sign-in': (fields) => api('POST', '/session', fields),
  setup: (fields) => api('POST', '/setup', { ...fields, token }),
  link: ({ password }) => api('POST', '/password-link/use', { token, password }),
};

onSubmit(form, async (fields) => {
  const again = byId('again');
  if (again && again.value !== fields.password) throw new Error('The two passwords differ.');
  await send[form.id](fields);
  location.replace(nextPage());
});

// A new link pasted into the same tab changes only the fragment.
addEventListener('hashchange', () => location.reload());

if (form.id === 'link') {
  attempt(async () => {
    byId('username').value = (await api('POST', '/password-link/check', { token })).username;
    byId('password').focus();
  });
}
`;
