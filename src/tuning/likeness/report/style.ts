export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f7f6f2; --card: #fff; --ink: #1d2026; --soft: #5a606b; --line: #e0ded7; --well: #eeede8;
  --owner: #1f62c4; --persona: #b84a08; --other: #6b717c; --on-colour: #fff; --notice: #fdf3d7;
  --good: #17693a; --bad: #b3261e;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #131519; --card: #1c1f25; --ink: #eceef2; --soft: #a3a9b5; --line: #30343d; --well: #2a2e36;
    --owner: #82b4ff; --persona: #ffa866; --other: #9aa1ad; --on-colour: #131519; --notice: #372f17;
    --good: #7fd6a0; --bad: #ffb4ab;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 62rem; margin: auto; padding: 2rem 1rem 4rem; overflow-wrap: anywhere; }
h1 { font-size: 1.75rem; line-height: 1.2; margin: 0 0 .25rem; }
h2 { font-size: 1.2rem; margin: 2.5rem 0 .5rem; }
h3 { font-size: .95rem; margin: 0 0 .5rem; }
p { margin: 0 0 .75rem; }
ul { margin: 0; padding-left: 1.25rem; }
li + li { margin-top: .35rem; }
.soft, dt, h3 span { color: var(--soft); font-size: .875rem; font-weight: 400; }
h3 span { display: block; }
.notice { background: var(--notice); border-radius: .5rem; padding: .5rem .875rem; font-size: .875rem; }
.card { background: var(--card); border: 1px solid var(--line); border-radius: .75rem; padding: 1rem 1.25rem; }
.owner { --colour: var(--owner); } .persona { --colour: var(--persona); } .other { --colour: var(--other); }

.good { color: var(--good); } .bad { color: var(--bad); }
.verdict { margin: 1rem 0 .75rem; } .verdict p { font-size: 1.35rem; font-weight: 650; line-height: 1.3; }
.verdict h2 { font-size: 1rem; margin-top: 1rem; }
table { width: 100%; border-collapse: collapse; margin-bottom: .5rem; font-variant-numeric: tabular-nums; }
th, td { padding: .3rem 0 .3rem .5rem; text-align: right; border-bottom: 1px solid var(--line); overflow-wrap: normal; }
th:first-child { padding-left: 0; text-align: left; } th[scope=row] { font-weight: 400; }
dd small { font-size: .875rem; }
.headline { display: flex; flex-wrap: wrap; align-items: center; gap: 0 1.5rem; margin-bottom: 1rem; }
.headline strong { font-size: 4rem; line-height: 1.1; letter-spacing: -.03em; color: var(--persona); }
.headline p { flex: 1 1 16rem; margin: 0; font-size: 1.15rem; }
.grid { display: grid; gap: .75rem; grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr)); }
.grid.wide { grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr)); align-items: start; }
dl { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fit, minmax(7.5rem, 1fr)); margin: .75rem 0 0; }
dl div { display: flex; flex-direction: column-reverse; justify-content: flex-end; }
dd { margin: 0; font-size: 1.5rem; font-weight: 650; }

svg { display: block; width: 100%; overflow: visible; font-size: 13px; font-variant-numeric: tabular-nums; }
text { fill: var(--soft); }
.name { fill: var(--ink); font-weight: 650; font-size: 14px; }
.mark { fill: var(--colour); }
circle.mark { stroke: var(--card); stroke-width: 2; }
.span { fill: var(--owner); opacity: .16; }
.track { fill: var(--well); }
.range { fill: var(--colour); opacity: .45; }
.key { white-space: nowrap; margin-right: .75rem; }
.key::before { content: ""; display: inline-block; width: .7em; height: .7em; margin-right: .35em;
  border-radius: 2px; background: var(--colour); }

.exchange { margin-top: .75rem; break-inside: avoid; }
.sides { display: grid; gap: .75rem; grid-template-columns: repeat(auto-fit, minmax(7.5rem, 1fr)); margin-top: .5rem; }
.bubble { width: fit-content; max-width: 100%; margin: .2rem 0 0; padding: .35rem .7rem; border-radius: 1rem;
  background: var(--well); font-size: .925rem; line-height: 1.35; white-space: pre-wrap; }
.owner .bubble, .persona .bubble { background: var(--colour); color: var(--on-colour); }
.other .bubble { background: none; border: 1px solid var(--line); }
@media (max-width: 34rem) { .sides { grid-template-columns: 1fr 1fr; } .sides .other { grid-column: 1 / -1; } }
summary { cursor: pointer; margin-top: 1rem; color: var(--owner); }
`;
