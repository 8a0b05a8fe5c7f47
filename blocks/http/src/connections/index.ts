import type { ConnectionType } from '@millrace/kit';
import { apiKey, basic, bearer } from './fixed-credentials.ts';
import { clientCredentials, refreshToken } from './oauth.ts';
import { secretUrl } from './secret-url.ts';

export const httpConnections: readonly ConnectionType[] = [
  apiKey,
  basic,
  bearer,
  clientCredentials,
  refreshToken,
  secretUrl,
];
