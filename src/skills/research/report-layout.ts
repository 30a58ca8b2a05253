const STYLE = `
:root { color-scheme: light dark;
  --page: #f7f6f2; --card: #fff; --ink: #1d2026; --soft: #5a606b; --line: #e0ded7; --accent: #1b59b3; --tint: #e6eefa; }
@media (prefers-color-scheme: dark) {
  :root { --page: #131519; --card: #1c1f25; --ink: #eceef2; --soft: #a3a9b5; --line: #30343d; --accent: #8fbcff; --tint: #212e44; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 1rem/1.6 system-ui, sans-serif; }
main { max-width: 44rem; margin: auto; padding: clamp(1.5rem, 6vw, 4rem) 1.125rem 3rem; overflow-wrap: anywhere; }
h1 { margin: .35rem 0 1.25rem; font: 600 clamp(1.55rem, 5vw, 2.2rem)/1.2 Georgia, serif; text-wrap: balance; }
h2 { margin: 2rem 0 .4rem; font-size: 1.125rem; line-height: 1.3; }
h3 { margin: .1rem 0 .15rem; font-size: 1rem; line-height: 1.35; }
p { margin: 0; }
a { color: var(--accent); text-underline-offset: .15em; text-decoration-thickness: 1px; }
.soft, footer { color: var(--soft); font-size: .875rem; }
.overview { padding-left: 1rem; border-left: 3px solid var(--accent); font-size: 1.125rem; }
.number { display: inline-block; min-width: 1.5rem; padding: 0 .3rem; border-radius: .75rem; background: var(--tint);
  color: var(--accent); font-size: .8rem; font-weight: 650; line-height: 1.5rem; text-align: center; text-decoration: none; }
ol { margin: .75rem 0 0; padding: 0; list-style: none; }
ol li { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: .75rem; align-items: start; margin-top: .75rem;
  padding: 1rem; border: 1px solid var(--line); border-radius: .75rem; background: var(--card); break-inside: avoid; }
ol li:target { border-color: var(--accent); scroll-margin-top: 1rem; }
.date { font-size: .875rem; font-weight: 650; line-height: 1.5rem; }
.summary { margin-top: .5rem; }
footer { margin-top: 2.5rem; border-top: 1px solid var(--line); }
footer h2 { margin-top: 1.25rem; color: var(--ink); font-size: .95rem; }
footer ul { margin: .5rem 0; padding-left: 1.25rem; }
`;

const CAUTION = "An AI model wrote the summaries and may have misread. Open an item before you rely on it.";

export const PAGE = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex, nofollow">
<meta name="referrer" content="no-referrer">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{{question}}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
<p class="soft">{{archive}} · {{count}}</p>
<h1 dir="auto">{{question}}</h1>
<p class="overview" dir="auto">{{overview}}</p>
{{#sections}}
<h2 dir="auto">{{heading}}</h2>
<p dir="auto">{{text}}{{#cites}} <a class="number" href="#item-{{.}}" aria-label="Item {{.}}">{{.}}</a>{{/cites}}</p>
{{/sections}}
<h2>The items, oldest first</h2>
<ol>
{{#findings}}
<li id="item-{{number}}"><span class="number">{{number}}</span><div>
<p class="date">{{date}}</p>
<h3><a href="{{url}}" rel="noopener noreferrer nofollow">{{title}}</a></h3>
{{#origin}}<p class="soft">{{origin}}</p>{{/origin}}
<p class="summary" dir="auto">{{summary}}</p>
</div></li>
{{/findings}}
</ol>
<footer>
<h2>How this was found</h2>
<p>{{archive}} holds {{holds}}. It was searched on {{date}} for:</p>
<ul>{{#searches}}<li>“{{words}}”{{years}}: {{result}}</li>{{/searches}}</ul>
<p>{{coverage}} ${CAUTION}</p>
</footer>
</main>
</body>
</html>
`;

export const MARKDOWN = `# {{question}}

{{overview}}
{{#sections}}

## {{heading}}

{{text}} (see{{#cites}} [{{.}}]{{/cites}})
{{/sections}}

## The items, oldest first
{{#findings}}

{{number}}. **{{date}}.** [{{title}}]({{{url}}}){{#origin}}, {{origin}}{{/origin}}. {{summary}}
{{/findings}}

## How this was found

{{archive}} holds {{holds}}. It was searched on {{date}} for:

{{#searches}}
- “{{words}}”{{years}}: {{result}}
{{/searches}}

{{coverage}} ${CAUTION}
`;
