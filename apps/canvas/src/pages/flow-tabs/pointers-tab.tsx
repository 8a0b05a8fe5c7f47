export default function PointersTab() {
  return null;
}
