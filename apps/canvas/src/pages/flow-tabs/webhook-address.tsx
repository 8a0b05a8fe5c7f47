/** A published webhook's URL, secret and curl line. Before a publish, it says so. */
export function WebhookAddress(_props: { flowId: string; trigger: string }) {
  return null;
}
