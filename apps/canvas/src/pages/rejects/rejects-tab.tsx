export default function RejectsTab() {
  return null;
}
