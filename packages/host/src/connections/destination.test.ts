import { type Fields, z } from '@millrace/kit';
import { expect, test } from 'vitest';
import { builtInConnectionTypes } from './built-in-types.ts';
import { typeNamed } from './definition.ts';
import { destinationChanges } from './destination.ts';
import { isHarmless } from './harmless-settings.ts';

test('these settings of each type decide where its secrets go', () => {
  const deciding = builtInConnectionTypes.map(({ type, settings }) => {
    const { properties = {} } = z.toJSONSchema(settings, { io: 'input', unrepresentable: 'any' });
    const names = Object.keys(properties).filter((name) => !isHarmless(type, name));
    return [type, names.sort().join(' ')];
  });
  const google = 'clientEmail clientId endpoint impersonate';
  expect(Object.fromEntries(deciding)).toEqual({
    'api-key': 'baseUrl header otherOrigins query scheme',
    basic: 'baseUrl otherOrigins',
    bearer: 'baseUrl otherOrigins',
    'oauth2-client': 'baseUrl clientAuth clientId otherOrigins tokenUrl',
    'oauth2-refresh': 'authorizeUrl baseUrl clientAuth clientId otherOrigins tokenUrl',
    'secret-url': 'url',
    postgres: 'ca url',
    mysql: 'allowPublicKeyRetrieval ca serverPublicKey url',
    sqlserver: 'ca url',
    sqlite: 'path',
    snowflake: 'account endpoint role user',
    s3: 'bucket endpoint pathStyle region useMachineRole',
    gcs: google,
    'google-drive': google,
    'google-sheets': google,
    bigquery: google,
    dropbox: 'appKey endpoint',
    hubspot: 'baseUrl clientId',
    salesforce: 'clientId grant loginUrl sandbox username',
    marketo: 'baseUrl clientId identityUrl',
    qlik: 'baseUrl clientId',
    slack: 'url',
    smtp: 'host port security username',
  });
});

const baseUrl = 'https://a.example.com';

test.each<[string, Fields, Fields, string[]]>([
  ['bearer', { baseUrl }, { baseUrl: `${baseUrl}/v2`, otherOrigins: [] }, []],
  ['bearer', { baseUrl }, { baseUrl: 'http://a.example.com' }, ['baseUrl']],
  ['bearer', { baseUrl }, { baseUrl: `${baseUrl}:8443` }, ['baseUrl']],
  ['marketo', { baseUrl }, { baseUrl: `${baseUrl}/other` }, ['baseUrl']],
  ['smtp', {}, { security: 'starttls' }, []],
  ['smtp', {}, { security: 'none' }, ['security']],
  ['postgres', { ca: 'PEM', password: 'a' }, { password: 'b' }, ['ca']],
])('%s from %j to %j changes %j', (type, earlier, settings, changes) => {
  expect(destinationChanges(earlier, { type: typeNamed(type, 'It'), settings })).toEqual(changes);
});

test('a type that nobody listed has no harmless setting of its own', () => {
  const type = { ...typeNamed('bearer', 'It'), type: 'new' };
  expect(destinationChanges({ token: 'a' }, { type, settings: { token: 'b' } })).toEqual(['token']);
});
