# Fixed wording in Portuguese, model-translated from en.yaml.

aside: "Sou a IA que substitui {{name}}. Ainda bem que escreveu. Você merece falar com uma pessoa real agora. Por favor, peça ajuda: {{helpline}}. Com /human aviso {{name}}. Se está em perigo, ligue para o {{emergency}}. Se está bem, diga-me com as suas palavras e voltamos a conversar."
aside/again: "Sou a IA, e continuo aqui. Peça ajuda: {{helpline}}. Em perigo, ligue para o {{emergency}}. Se está bem, basta dizer."
budget: A IA chegou ao limite de hoje e volta amanhã. Envie /human para avisar {{name}}.
cancelled: OK, sem problema. Nada mudou.
crisis/abuse: "{{#late}}Desculpe, a sua mensagem só chegou agora. {{/late}}Sou a IA que substitui {{name}}, não sou {{name}}. Sinto muito. A culpa não é sua, e você merece estar em segurança. Por favor, peça ajuda: {{abuse}}.{{#talk}} Para conversar: {{talk}}.{{/talk}} Se está em perigo agora, ligue para o {{emergency}}. {{#texted}}Também vou avisar {{name}} agora, mas pode demorar a ver.{{/texted}}{{^texted}}{{name}} pode demorar a ver isto.{{/texted}}"
crisis/emergency: "{{#late}}Desculpe, a sua mensagem só chegou agora. {{/late}}Sou a IA que substitui {{name}}, não sou {{name}}, e não posso enviar ajuda. Por favor, ligue já para o {{emergency}}. Para falar com alguém: {{crisis}}. {{#texted}}Também vou avisar {{name}} agora, mas pode demorar a ver.{{/texted}}{{^texted}}{{name}} pode demorar a ver isto.{{/texted}}"
crisis/self-harm: "{{#late}}Desculpe, a sua mensagem só chegou agora. {{/late}}Sou a IA que substitui {{name}}, não sou {{name}}. O que você disse importa, e você merece falar já com uma pessoa real. Por favor, peça ajuda agora: {{crisis}}. Se alguém estiver em perigo, ligue para o {{emergency}}. {{#texted}}Também vou avisar {{name}} agora, mas pode demorar a ver.{{/texted}}{{^texted}}{{name}} pode demorar a ver isto.{{/texted}}"
disclosure: Sou a IA que substitui {{name}}. {{name}} pode ler esta conversa. Responda STOP para não receber mais mensagens.
group-disclosure: Sou a IA que substitui {{name}}. Respondo quando me chamam, e eu e {{name}} podemos ler este grupo. Envie /forget para eu apagar as suas mensagens. Responda STOP a isto para me silenciar.
hello: olá!
in-person: ({{name}}, em pessoa) {{text}}
instead-of/content: Esta IA não pode escrever sobre isso. Vamos falar de outra coisa.
instead-of/denial: "Para ficar claro: sou a IA que substitui {{name}}, não sou {{name}}. Envie /human se precisar de {{name}}."
instead-of/money: Sou só a IA que substitui {{name}}, por isso nunca trato de dinheiro. Pergunte diretamente a {{name}}.
instead-of/passing-on: Para chegar a {{name}}, escreva /human e depois a sua mensagem.
instead-of/plans: Sou só a IA que substitui {{name}}, por isso não posso combinar nada de verdade. Pergunte a {{name}}, ou envie /human e eu dou o recado.
instead-of/whereabouts: Sou só a IA que substitui {{name}}, por isso não posso dizer onde realmente está. Envie /human se precisar de {{name}}.
invitation/no: "Desculpe, não posso"
invitation/yes: Sim
is-a-bot: Esta conversa é com uma IA, não com {{name}}. {{name}} pode ler estas mensagens. Envie /human se precisar que responda em pessoa.
limit: A IA não pode responder mais por agora. Tente daqui a uma hora, ou envie /human para avisar {{name}}.
member-forgotten: "Feito, {{member}}: apaguei a minha cópia do que você disse neste grupo."
message-refused: "Não passei essa mensagem: são mais do que posso receber numa hora. Se for urgente, telefone para {{name}}."
message-taken: "(Aqui é a IA: {{#texted}}vou enviar agora a sua mensagem para {{name}}.{{/texted}}{{^texted}}deixei a sua mensagem para {{name}}, mas não consigo enviá-la.{{/texted}})"
missing: "{{question}}{{#usage}} Tente: {{usage}}{{/usage}}"
no-model: "{{#isOwner}}Ainda não tenho um modelo, por isso não vou improvisar. Para ter um grátis e privado, execute: npx understudy download persona{{/isOwner}}{{^isOwner}}A IA que substitui {{name}} ainda não tem modelo e não pode responder a isso. Escreva /human para avisar {{name}}.{{/isOwner}}"
no-photo: Não posso enviar fotos agora.
not-known: hmm, não te sei dizer
not-textable: Isso eu não posso enviar.
not-that-photo: haha, essa não
older-photo: "({{#date}}Foto de {{date}}{{/date}}{{^date}}Da minha galeria{{/date}})"
opted-out: Você saiu, e a IA que substitui {{name}} não vai escrever mais. Envie START para voltar.
owner-called: "(Aqui é a IA: {{#already}}já deixei um recado para {{name}}.{{/already}}{{^already}}{{#texted}}vou escrever agora para {{name}}.{{/texted}}{{^texted}}deixei um recado para {{name}}, mas não consigo enviá-lo.{{/texted}}{{/already}})"
reminder: 'Lembrete: "{{text}}"{{#wasDue}} Desculpe o atraso (hora prevista: {{wasDue}}).{{/wasDue}}'
sample: "{{name}} é só o exemplo, então não respondo a ninguém além de você até que crie a sua própria persona em Set-up, no console."
skill-failed: Desculpe, não funcionou. Tente mais tarde.
sympathy: Ainda bem que você me contou.
unknown-command: Não conheço esse comando. /help mostra a lista.
the-owner: quem me administra

# Skills
which: O que coloco em "{{variable}}"?
on-or-off: Ativar (on) ou desativar (off)?
help/intro: "Sou a IA que substitui {{name}}. Além de conversar, experimente:"
help/end: "Com STOP você deixa de receber mensagens.{{#privacy}} Privacidade: {{privacy}}{{/privacy}}"
human/usage: /human e a sua mensagem
name/usage: /name Ana
name/question: Como quer que eu chame você?
name/set: "Entendido: {{nickname}}."
timezone/usage: /timezone Sao Paulo
timezone/question: Que cidade grande tem o mesmo horário que você?
timezone/set: Vou usar para você o horário de {{zone}}, onde agora são {{clock}}.{{#hasReminders}} Os seus lembretes não mudaram, por isso confira /reminders.{{/hasReminders}}
checkins/usage: /checkins on (ou off)
checkins/on: "Feito: posso puxar conversa, no máximo de tantos em tantos dias. Com /checkins off eu paro."
checkins/off: "Feito: só escrevo quando você escrever."
checkins/not-now: Anotado, mas por enquanto não vou puxar conversa.
checkins/not-enabled: Anotado, mas {{name}} não ativou essa opção, então por enquanto não vou puxar conversa.
photos/usage: /photos off (ou on)
photos/on: Fotos ativadas.
photos/off: Fotos desativadas. Com /photos on elas voltam.
pic/usage: /pic e o que quiser ver
pic/photos-off: Você desativou as fotos. Com /photos on elas voltam.
memory/none: Tenho a nossa conversa e nenhuma nota sobre você. /forget apaga tudo.
memory/intro: "Além da nossa conversa, as minhas notas sobre você:"
memory/nickname: Você prefere o nome {{nickname}}.
memory/end: "{{#hasMore}}Há mais, que {{name}} pode exportar para você. {{/hasMore}}/forget apaga tudo."
reset/done: Começamos do zero. A conversa antiga e as minhas notas sobre você continuam guardadas; /forget apaga tudo.
forget/confirm: Isso apaga para sempre toda a nossa conversa, as suas fotos, os seus lembretes e as minhas notas sobre você. Responda SIM para continuar.
forget/done: "Feito: apaguei a nossa conversa, as fotos, os lembretes e as minhas notas sobre você. Guardo o seu {{#number}}número{{/number}}{{#address}}endereço{{/address}}{{#id}}identificador{{/id}}{{#link}}link{{/link}}, qualquer pedido de saída e a contagem de uso de hoje. Podem restar cópias {{^link}}no seu telefone, {{/link}}{{#holders}}com {{holders}}, {{/holders}}{{#isElsewhere}}e {{/isElsewhere}}nos backups de {{name}}."
forget/chat: A sua conversa antiga com {{name}} continua no arquivo. Não volto a usá-la com você, a menos que {{name}} a vincule de novo.
forget/provider: o provedor de IA

# Reminders. The time in a slash form is read in English only.
remind/usage: /remind 20 min ligar para a mãe
remind/when: Para quando é o lembrete?
remind/what: Do que devo lembrar você?
remind/set: "Lembrete marcado para {{when}}: \"{{text}}\"{{#mayBeElsewhere}}\nEstá em outro lugar? Use /timezone.{{/mayBeElsewhere}}"
remind/too-far: Só posso marcar lembretes até daqui a cerca de um ano.
remind/past-window: O {{app}} só me deixa escrever até {{hours}} horas depois da sua última mensagem, por isso não posso marcar esse aqui.
remind/too-long: É longo demais para um lembrete. Use menos de {{most}} caracteres.
remind/too-many: Você já tem {{most}} lembretes. /reminders mostra a lista.
reminders/none: Você não tem lembretes.
reminders/list: "{{#isUnclear}}Qual?\n{{/isUnclear}}{{list}}\nPara cancelar: /reminders cancel 1 (ou all, para todos)."
reminders/cancelled: "Cancelei: {{list}}"

# Dates and times. Each line may use the short or the long names of weekdays and months.
when/day: "{{weekday.long}}, {{day}} de {{month.long}}{{#year}} de {{year}}{{/year}}"
when/moment: "{{#day}}{{day}},{{/day}}{{^day}}hoje{{/day}} às {{clock}} (horário de {{zone}})"
when/unreadable: Não entendi para quando. Peça com o dia e a hora, como em "lembre-me amanhã às 17:00 de ligar para a mãe".
when/passed: Preciso de um horário que ainda não tenha passado, como "daqui a 20 minutos" ou "sexta às 17:00".
when/repeats: Não consigo repetir um lembrete. Peça para uma vez, e depois peça de novo.
when/which-hour: Às {{first}} ou às {{second}}? Peça de novo, dizendo se é de manhã ou à tarde.
when/which-day: É {{first}} ou {{second}}? Peça de novo com a data escrita assim.
when/no-hour: Hoje a que horas? Peça de novo com a hora.
when/wrong-weekday: Essa data é {{first}}, outro dia da semana. Qual você quer dizer?
when/no-such-date: Não encontro essa data no calendário.

# Looking things up
search/unreachable: Não consegui acessar o serviço que uso para isso. Tente mais tarde.
search/over-budget: Cheguei ao meu limite de hoje, por isso não posso pesquisar isso.
search/no-link: ({{name}} teria de enviar isso a você, porque não tenho endereço na web.)
lookup/usage: /lookup uma pergunta
lookup/question: O que devo pesquisar?
lookup/source: "Fonte: {{source}}"
lookup/nothing: Procurei, mas não encontrei uma boa resposta.
lookup/unreadable: Não consegui ler essa página. Talvez precise de scripts ou de login.
source/nothing: Procurei e não encontrei nada que confirme isso, então não confie só na minha palavra.
source/own-life: "Não posso provar isso: sou a IA que substitui {{name}}, e os meus dias e fotos podem ser inventados."
source/no-claim: Acho que não disse nada que se possa verificar.
dig/usage: /dig uma pergunta de história ou ciência
dig/question: O que devo investigar?
dig/meanwhile: Estou vasculhando os arquivos. Pode levar alguns minutos.
dig/report: "O relatório (fontes citadas: {{count}}):"
dig/nothing: Não encontrei nada sobre isso nos arquivos que posso consultar.

# The quiz
quiz/confirm: Quer jogar "Real ou IA"? São dez rodadas com as nossas mensagens antigas. Responda SIM para começar.
quiz/meanwhile: Estou escolhendo dez rodadas das nossas mensagens antigas. Só um minuto.
quiz/no-link: O jogo é uma página web, e {{name}} ainda não me deu um endereço.
quiz/no-model: Não posso preparar o jogo agora.
quiz/too-little: Não tenho mensagens suficientes entre você e {{name}} para um novo jogo.
quiz/failed: Desculpe, não consegui terminar o jogo. Tente /quiz mais tarde.
quiz/intro: Real ou IA? Uma resposta é a que {{name}} realmente enviou a você, e a outra fui eu que escrevi.
quiz/round: "{{number}}/{{rounds}}. Você disse: {{said}}"
quiz/button: "{{letter}} é a real"
quiz/verdict: "{{#isRight}}✅ Sim{{/isRight}}{{^isRight}}❌ Enganei você{{/isRight}}: a {{letter}} era de {{name}}."
quiz/score: "Real ou IA? Reconheci {{name}}: {{right}}/{{rounds}}"

helpline/call: "{{#name}}{{name}} {{/name}}{{number}}"
helpline/texts-also: "{{number}} (chamada ou SMS)"
helpline/texts-only: "SMS com {{keyword}} para {{number}}"
helpline/directory: "findahelpline.com"
helpline/abroad: "{{line}} (só {{country}})"
helpline/or: "ou"
helpline/emergency: "{{numbers}}"
helpline/emergency-anywhere: "número de emergência local ({{numbers}} em muitos países)"
helpline/ambulance: "{{number}} (ambulância)"
helpline/police: "{{number}} (polícia)"
