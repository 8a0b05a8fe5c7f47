const NEEDS_QUOTES = /["\r\n,]/;

export function quote(text) {
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
