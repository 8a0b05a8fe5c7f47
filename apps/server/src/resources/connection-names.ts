import type { Environment } from '@millrace/host';
import { VARIABLE_PREFIX, variableOf } from '@millrace/host/connection-names';

/**
 * The name under which access to a connection is granted. One variable answers to several
 * spellings, such as `my-crm` and `MY_CRM`, and none of them may be a way round its grants.
 */
export function grantedName(name: string, environment: Environment): string {
  const variable = variableOf(name);
  return environment[variable] ? variable.slice(VARIABLE_PREFIX.length).toLowerCase() : name;
}
