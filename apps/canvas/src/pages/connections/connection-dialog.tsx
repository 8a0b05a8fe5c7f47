/** Makes a connection, of a type that `gives` this kind of client if that is stated. */
export function NewConnectionDialog(_props: {
  gives?: 'http' | 'storage';
  onCreated(name: string): void;
  onClose(): void;
}) {
  return null;
}
