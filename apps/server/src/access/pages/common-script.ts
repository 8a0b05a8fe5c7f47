export const commonScript = `
export const byId = (id) => document.getElementById(id);

export async function api(method, path, body) {
  const response = await fetch('/api' + path, {
    method,
    headers: body && { 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  });
  if (response.status === 401 && location.pathname !== '/sign-in') {
    location.replace('/sign-in?next=' + encodeURIComponent(location.pathname + location.hash));
  }
  if (response.status === 204) return undefined;
  const reply = await response.json();
  if (response.ok) return reply;
  throw new Error(reply.problems?.map(({ message }) => message).join(' ') ?? reply.error);
}

/** Shows a failure in the page's alert. */
export async function attempt(work) {
  byId('alert').textContent = '';
  try {
    await work();
  } catch (error) {
    byId('alert').textContent = error.message;
    byId('alert').scrollIntoView({ block: 'nearest' });
  }
}

export function onSubmit(form, work) {
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    const button = form.querySelector('button');
    button.disabled = true;
    await attempt(() => work(Object.fromEntries(new FormData(form))));
    button.disabled = false;
  });
}

/** Strings become text nodes, never markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function table(headings, rows, whenEmpty) {
  if (rows.length === 0) return element('p', { className: 'muted' }, whenEmpty);
  const line = (tag, cells) => element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
  const head = element('thead', {}, line('th', headings));
  const body = element('tbody', {}, ...rows.map((row) => line('td', row)));
  return element('div', { className: 'scroll' }, element('table', {}, head, body));
}

export const badge = (status) => element('span', { className: 'badge ' + status }, status);

export const when = (time) => (time ? new Date(time).toLocaleString() : '');

export async function showAccount() {
  const session = await api('GET', '/session');
  byId('who').textContent = session.name + ' · ' + session.role;
  byId('sign-out').onclick = () =>
    attempt(async () => {
      await api('DELETE', '/session');
      location.assign('/sign-in');
    });
  return session;
}
`;
