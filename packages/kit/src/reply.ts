/** What a flow answers to the call that started it. */
export type CallReply = {
  status: number;
  /** Names are in lower case. Without a `content-type`, the body is JSON. */
  headers?: Record<string, string>;
  body: string;
};

/** A stage's reply. The first block to give one has the say, and it is sent after the commit. */
export interface ReplySlot {
  given: CallReply | undefined;
}

const SERVERS_OWN_HEADER =
  /^(connection|keep-alive|upgrade|trailer|transfer-encoding|content-(length|encoding|security-policy)|set-cookie2?|clear-site-data|service-worker-allowed|strict-transport-security|alt-svc|nel|report-to|x-content-type-options|x-millrace-.*)$/i;

/** Such a header frames the reply, or would act on the server's own pages, which share its origin. */
export function isServersOwnHeader(name: string): boolean {
  return SERVERS_OWN_HEADER.test(name);
}
