import { extname } from 'node:path';
import express, { type Router } from 'express';
import type { Access } from '../access.ts';
import { accountScript } from './account-script.ts';
import { commonScript } from './common-script.ts';
import { homeScript } from './home-script.ts';
import { homePage, linkPage, runPage, setupPage, signInPage } from './html.ts';
import { runScript } from './run-script.ts';
import { styles } from './styles.ts';

const ASSETS = {
  'pages.css': styles,
  'common.js': commonScript,
  'account.js': accountScript,
  'home.js': homeScript,
  'run.js': runScript,
};

/** The pages hold no data: their scripts ask the API, and go to sign-in when it says 401. */
export function pages(access: Access): Router {
  const router = express.Router({ caseSensitive: true });
  const serve = (path: string, type: string, text: () => string) =>
    router.get(path, async (request, response) => {
      // For its check of the host.
      await access.identify(request);
      response.type(type).send(text());
    });

  serve('/', 'html', homePage);
  serve('/runs/:run', 'html', runPage);
  serve('/sign-in', 'html', () => signInPage(access.setupLink() === undefined));
  serve('/setup', 'html', setupPage);
  serve('/invite', 'html', () => linkPage('Join Millrace'));
  serve('/reset', 'html', () => linkPage('Set a new password'));
  for (const [name, text] of Object.entries(ASSETS)) {
    serve(`/pages/${name}`, extname(name), () => text);
  }
  return router;
}
