// Mustache templates. Plots place things by percentages and have no viewBox, so their text stays one size at any width.

export const PAGE = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="robots" content="noindex">
<title>Likeness report</title>
<style>{{> style}}</style>
</head>
<body>
<main>
<h1>Does it sound like you?</h1>
<section class="card verdict" aria-label="Verdict">
<p class="{{result.marks.toldApart}}">{{result.verdict}}</p>
<h2>What to do next</h2>
<ul>{{#result.next}}<li>{{.}}</li>{{/result.next}}</ul>
</section>
<p class="notice"><b>This file holds private messages</b>, yours and your friends'. Read it through before you share it.</p>
{{#result.warnings}}<p class="notice">{{.}}</p>{{/result.warnings}}

<h2>Can it be told from you?</h2>
<p class="soft">{{run}}</p>
<div class="grid wide">
<div class="card">{{#measures}}<p>{{.}}</p>{{/measures}}
{{#tells.length}}<h3>What gives it away</h3><ul>{{#tells}}<li>{{.}}</li>{{/tells}}</ul>{{/tells.length}}</div>
<div class="card"><table>
<tr><th scope="col">Replies</th><th scope="col">You</th><th scope="col">Persona</th></tr>
{{#rates}}<tr><th scope="row">{{label}}</th><td>{{owner}}</td><td>{{persona}}</td></tr>{{/rates}}
</table><p class="soft">Lengths are in characters.</p></div>
</div>
{{#chats.length}}<h2>By chat</h2><div class="card"><ul>{{#chats}}<li>{{.}}</li>{{/chats}}</ul></div>{{/chats.length}}
{{#quiz.length}}<h2>The quiz, where 50% is perfect</h2><div class="card"><ul>{{#quiz}}<li>{{.}}</li>{{/quiz}}</ul></div>{{/quiz.length}}

<h2>Style</h2>
<section class="card" aria-label="Score">
<div class="headline"><strong>{{score}}</strong><p>{{styleVerdict}}</p></div>
{{> scale}}
</section>
<dl class="card">{{#figures}}<div><dt>{{label}}</dt><dd>{{value}}{{#mark}} <small class="{{mark}}">{{mark}}</small>{{/mark}}</dd></div>{{/figures}}</dl>

<h2>Biggest differences in style</h2>
<div class="card"><ul>
{{#result.differences}}<li>{{.}}</li>{{/result.differences}}
{{^result.differences}}<li>No habit differs from yours by more than chance could explain.</li>{{/result.differences}}
</ul></div>

<h2>Habits</h2>
<p class="soft"><span class="key owner">You</span> <span class="key persona">Persona</span></p>
<div class="grid">{{#habits}}{{> habit}}{{/habits}}</div>

<h2>Side by side</h2>
<p class="soft">The held-out conversations, in order. The figures compare manner, and do not show that a reply fits.</p>
{{#first}}{{> exchange}}{{/first}}
{{#rest.length}}<details><summary>Show the other {{rest.length}}</summary>{{#rest}}{{> exchange}}{{/rest}}</details>{{/rest.length}}

<h2>How it is measured</h2>
<p class="soft">The persona answered your friends' latest texts, each with the chat as it stood then, and with the drafts,
guards and fixed lines of a live reply. A classifier learned from runs of characters and plain habits to tell its replies from
yours, and was tested on conversations that it had not seen. “Told apart” is its AUC, with a 95% interval.</p>
<p class="soft">For style, the replies are compared with yours as a batch: on the habits above, on your commonest words, and
on runs of three characters with all other words masked. The ceiling and the floor are batches of the same size, scored
against the same replies. The shaded stretch of the scale lies between them.</p>
</main>
</body>
</html>
`;

export const SCALE = `<svg height="{{scale.height}}" role="img" aria-label="{{scale.description}}">
{{#scale.rows}}<g class="{{kind}}" transform="translate(0 {{y}})">
<text y="14"><tspan class="name">{{label}} {{shown}}</tspan><tspan dx="8">{{note}}</tspan></text>
{{#at}}<rect class="track" y="24" width="100%" height="10" rx="5"/>
<rect class="span" x="{{scale.span.from}}%" y="24" width="{{scale.span.width}}%" height="10"/>
{{#range}}<rect class="range" x="{{from}}%" y="22" width="{{width}}%" height="14" rx="3"/>{{/range}}
<circle class="mark" cx="{{at}}%" cy="29" r="9"/>{{/at}}
</g>{{/scale.rows}}
{{#scale.ticks}}<text x="{{at}}%" y="100%" dy="-4" text-anchor="{{anchor}}">{{at}}</text>{{/scale.ticks}}
</svg>`;

export const HABIT = `<section class="card"><h3>{{title}} <span>in % of {{unit}}</span></h3>
<svg height="{{height}}" role="img" aria-label="{{description}}">
{{#ways}}<g transform="translate(0 {{y}})"><text y="17">{{label}}</text>
{{#bars}}<g class="{{kind}}" transform="translate(0 {{y}})">
<rect class="mark" x="36%" width="{{width}}%" height="10" rx="2"/>
<text x="{{end}}%" dx="4" y="9" font-size="11">{{shown}}</text></g>{{/bars}}
</g>{{/ways}}
</svg></section>`;

export const EXCHANGE = `<div class="card exchange">
<div class="soft">Friend</div>{{#friend}}<p class="bubble" dir="auto">{{.}}</p>{{/friend}}
<div class="sides">{{#sides}}<div class="{{kind}}"><div class="soft">{{label}}</div>
{{#bubbles}}<p class="bubble" dir="auto">{{.}}</p>{{/bubbles}}{{^bubbles}}<i class="soft">no reply</i>{{/bubbles}}
</div>{{/sides}}</div>
</div>`;
