/** At the top of the form of an `http.list` or `http.request`: takes a URL or a cURL command. */
export function RequestAssistant(_props: { blockId: string }) {
  return null;
}
