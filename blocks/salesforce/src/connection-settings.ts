import { z } from '@millrace/kit';
import { serviceSettings } from '@millrace/kit/accounts';
import { endpoint, secretText } from '@millrace/kit/remote-settings';

export const PRODUCTION_LOGIN = 'https://login.salesforce.com';
export const SANDBOX_LOGIN = 'https://test.salesforce.com';

const GRANTS = {
  authorizationCode: { needs: [], allows: ['clientSecret', 'refreshToken'] },
  clientCredentials: { needs: ['clientSecret', 'loginUrl'], allows: [] },
  jwt: { needs: ['username', 'privateKey'], allows: [] },
} as const;

const CREDENTIALS = ['clientSecret', 'refreshToken', 'username', 'privateKey'] as const;

const forGrants = (...grant: (keyof typeof GRANTS)[]) => ({ shownWhen: { grant } });

export const connectionSettings = z
  .strictObject({
    grant: z
      .enum(['authorizationCode', 'clientCredentials', 'jwt'])
      .default('authorizationCode')
      .describe('How it gets its tokens: a person signs in, or the app has a secret or a key.')
      .meta({
        title: 'Sign in by',
        labels: {
          authorizationCode: 'A person signing in',
          clientCredentials: 'Client credentials',
          jwt: 'JWT bearer',
        },
      }),
    clientId: z.string().min(1).describe("The app's consumer key."),
    clientSecret: secretText
      .optional()
      .describe("The app's consumer secret.")
      .meta(forGrants('authorizationCode', 'clientCredentials')),
    refreshToken: secretText
      .optional()
      .describe('The refresh token that signing in gave.')
      .meta(forGrants('authorizationCode')),
    username: z
      .string()
      .min(1)
      .optional()
      .describe('JWT: the user to act as.')
      .meta(forGrants('jwt')),
    privateKey: secretText
      .optional()
      .describe("JWT: the key of the app's certificate, as PEM.")
      .meta(forGrants('jwt')),
    loginUrl: endpoint
      .refine((url) => !/\.lightning\.force\.com(?:\/|$)/.test(url), {
        error: 'Must be the My Domain address, which ends in ".my.salesforce.com".',
      })
      .optional()
      .describe("The org's My Domain address. Client credentials need it.")
      .meta({ title: 'My Domain', placeholder: 'https://example.my.salesforce.com' }),
    sandbox: z.boolean().default(false).describe('The org is a sandbox.'),
    ...serviceSettings,
  })
  .superRefine((given, context) => {
    const { needs, allows } = GRANTS[given.grant];
    const used: readonly string[] = [...needs, ...allows];
    const refuse = (name: string, message: string) =>
      context.addIssue({ code: 'custom', path: [name], message });
    for (const name of needs) {
      if (given[name] === undefined) refuse(name, `The grant "${given.grant}" needs it.`);
    }
    for (const name of CREDENTIALS) {
      if (given[name] === undefined || used.includes(name)) continue;
      refuse(name, `The grant "${given.grant}" does not use it. Check "grant".`);
    }
  });

export type ConnectionSettings = z.output<typeof connectionSettings>;
