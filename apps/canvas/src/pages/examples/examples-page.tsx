export default function ExamplesPage() {
  return null;
}
