/* Only constants go into this markup. Users' text arrives by script, as text. */

const ALERT = '<p id="alert" role="alert"></p>';

const ACCOUNT_BAR = `<span id="who"></span>
  <button id="sign-out" type="button" class="quiet">Sign out</button>`;

const NEW_PASSWORD = `<label for="password">Password</label>
  <input id="password" name="password" type="password" autocomplete="new-password"
    minlength="12" required aria-describedby="hint">
  <small id="hint">At least 12 characters.</small>
  <label for="again">Password again</label>
  <input id="again" type="password" autocomplete="new-password" required>`;

function usernameField(attribute: 'autofocus' | 'readonly'): string {
  return `<label for="username">Username or email</label>
  <input id="username" name="username" autocomplete="username" autocapitalize="none"
    spellcheck="false" required ${attribute}>`;
}

function page(title: string, script: string, bar: string, main: string): string {
  return `<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · Millrace</title>
  <link rel="icon" href="data:,">
  <link rel="stylesheet" href="/pages/pages.css">
  <script type="module" src="/pages/${script}.js"></script>
</head>
<body>
<header><a href="/">Millrace</a>${bar}</header>
<main><noscript>This page needs JavaScript.</noscript>${main}</main>
</body>
</html>
`;
}

/** With `method`, a form sent before its script has loaded puts no password in the address. */
function accountPage(id: string, title: string, fields: string, button: string): string {
  const form = `<form id="${id}" method="post" class="card">
  <h1>${title}</h1>${fields}${ALERT}<button>${button}</button></form>`;
  return page(title, 'account', '', form);
}

export function setupPage(): string {
  const fields = `<p>This account owns the server, and can invite others.</p>
  ${usernameField('autofocus')}${NEW_PASSWORD}`;
  return accountPage('setup', 'Create the owner', fields, 'Create and sign in');
}

export function linkPage(title: string): string {
  const fields = usernameField('readonly') + NEW_PASSWORD;
  return accountPage('link', title, fields, 'Set password and sign in');
}

export function signInPage(hasOwner: boolean): string {
  const advice =
    '<p>This server has no owner yet. Open the link that it printed when it started.</p>';
  const fields = `${hasOwner ? '' : advice}${usernameField('autofocus')}
  <label for="password">Password</label>
  <input id="password" name="password" type="password" autocomplete="current-password" required>`;
  return accountPage('sign-in', 'Sign in', fields, 'Sign in');
}

export function homePage(): string {
  const main = `<h1>Overview</h1>${ALERT}
  <h2>Flows</h2><div id="flows"></div>
  <h2>Recent runs</h2><div id="runs"></div>
  <h2>API tokens</h2><div id="tokens"></div>
  <form id="new-token" method="post" class="row">
    <label>Name <input name="name" maxlength="100" required></label>
    <label>Role <select name="role"></select></label>
    <label>Days until it expires <input name="days" type="number" min="1" max="3650"
      placeholder="Never"></label>
    <button>Create token</button>
  </form>
  <p id="token" role="status"></p>`;
  return page('Overview', 'home', ACCOUNT_BAR, main);
}

export function runPage(): string {
  return page('Run', 'run', ACCOUNT_BAR, `<h1>Run</h1>${ALERT}<div id="run"></div>`);
}
