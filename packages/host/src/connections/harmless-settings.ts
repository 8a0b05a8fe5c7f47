/*
 * The settings that have no say in where a connection's secrets go, or how safely. Any setting or
 * type that is not listed is taken to have one, so a new one is safe before anyone thinks of it.
 */

const PACING = ['rateLimit', 'retry', 'timeoutSeconds', 'waitFactor'];
const OAUTH = ['clientSecret', 'refreshToken'];
const ANY_OAUTH_API = [...OAUTH, 'scope', 'tokenFields', 'expiredWhen'];
const GOOGLE = [...OAUTH, 'privateKey', 'project'];

/** A database's `url` is a secret, but is not here: it says where `password` goes. */
const BY_TYPE = new Map([
  ['api-key', ['key']],
  ['basic', ['username', 'password']],
  ['bearer', ['token']],
  ['oauth2-client', ANY_OAUTH_API],
  ['oauth2-refresh', ANY_OAUTH_API],
  ['postgres', ['password']],
  ['mysql', ['password']],
  ['sqlserver', ['password']],
  [
    'snowflake',
    ['privateKey', 'passphrase', 'token', 'warehouse', 'database', 'schema', 'lowerCaseNames'],
  ],
  ['s3', ['accessKeyId', 'secretAccessKey', 'sessionToken', 'prefix']],
  ['gcs', [...GOOGLE, 'bucket', 'prefix']],
  ['google-drive', [...GOOGLE, 'folderId', 'prefix']],
  ['google-sheets', GOOGLE],
  ['bigquery', [...GOOGLE, 'dataset']],
  ['dropbox', ['appSecret', 'refreshToken', 'accessToken', 'prefix']],
  ['hubspot', [...OAUTH, 'token', 'scopes']],
  ['salesforce', [...OAUTH, 'privateKey']],
  ['marketo', ['clientSecret']],
  ['qlik', ['apiKey', 'clientSecret']],
  ['smtp', ['password', 'from', 'fromName']],
]);

/** These send their credentials to any path of `baseUrl`'s origin, and ask for no token there. */
const WHOLE_ORIGIN_TYPES = ['api-key', 'basic', 'bearer', 'oauth2-client', 'oauth2-refresh'];

export function isHarmless(type: string, setting: string): boolean {
  return PACING.includes(setting) || (BY_TYPE.get(type)?.includes(setting) ?? false);
}

export function hasHarmlessPath(type: string, setting: string): boolean {
  return setting === 'baseUrl' && WHOLE_ORIGIN_TYPES.includes(type);
}
