export const styles = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --text: #1b222b; --muted: #566170; --line: #d9dee5;
  --edge: #7d8896; --accent: #0b62b8; --good: #16703a; --warn: #855600; --bad: #b3261e;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #12161b; --card: #1b2128; --text: #e6eaef; --muted: #9ba7b5; --line: #303944;
    --edge: #6f7c8b; --accent: #7db9f5; --good: #6fd394; --warn: #e8bd62; --bad: #ff9a92;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 1rem/1.5 system-ui, sans-serif; }
header {
  display: flex; gap: 1rem; align-items: center; padding: 0.6rem 1.25rem; min-height: 3.5rem;
  background: var(--card); border-bottom: 1px solid var(--line);
}
header a { margin-right: auto; color: inherit; font-weight: 700; text-decoration: none; }
main { max-width: 64rem; margin: 0 auto; padding: 1rem 1.25rem 3rem; }
h1 { font-size: 1.5rem; margin: 0.5rem 0; }
h2 { font-size: 1.1rem; margin: 1.75rem 0 0.5rem; }
h1, h2, dd, code, #who, .failure { overflow-wrap: anywhere; }
a { color: var(--accent); }
small, dt, th, #who, .muted { color: var(--muted); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }

label { display: grid; font-weight: 600; font-size: 0.9rem; }
input, select, button { font: 1rem system-ui, sans-serif; height: 2.5rem; padding: 0 0.75rem; border-radius: 6px; }
input, select { background: var(--card); color: inherit; border: 1px solid var(--edge); }
input[readonly] { background: var(--page); }
input[type="number"] { width: 11rem; }
button { background: var(--accent); color: var(--card); border: 0; font-weight: 600; cursor: pointer; }
button:disabled { opacity: 0.6; cursor: wait; }
button.quiet { height: 2rem; background: none; color: var(--accent); white-space: nowrap; }

.card, .scroll { background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
.card { display: grid; gap: 0.25rem; max-width: 25rem; margin: 8vh auto; padding: 1.25rem 1.75rem 1.75rem; }
.card label, .card button, .card #alert:not(:empty) { margin-top: 0.75rem; }
.card p { margin: 0; }
.row { display: flex; flex-wrap: wrap; gap: 0.75rem; align-items: end; margin-top: 1rem; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.9rem; }
th, td { padding: 0.45rem 0.9rem; text-align: left; }
td { border-top: 1px solid var(--line); }
td a { white-space: nowrap; }
td button.quiet { padding: 0; font-size: inherit; }
dl { display: grid; grid-template-columns: auto 1fr; gap: 0.15rem 1.25rem; }
dd { margin: 0; }
code { user-select: all; }

.badge { padding: 0.05rem 0.6rem; border: 1px solid; border-radius: 1rem; color: var(--muted); font-size: 0.8rem; vertical-align: middle; white-space: nowrap; }
.active, .succeeded { color: var(--good); }
.running { color: var(--accent); }
.warned { color: var(--warn); }
.failed, .failure, #alert { color: var(--bad); }
.stage table { table-layout: fixed; }
.stage td { overflow-wrap: anywhere; }
.wanted { padding-left: 1rem; border-left: 4px solid var(--accent); outline: none; }
`;
