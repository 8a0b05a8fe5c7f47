declare module 'virtual:block-icons' {
  const icons: ReadonlyMap<string, import('lucide-react').LucideIcon | undefined>;
  export default icons;
}
