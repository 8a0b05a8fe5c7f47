export default function RunsTab() {
  return null;
}
