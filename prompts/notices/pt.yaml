# Fixed wording in Portuguese, model-translated from en.yaml.

aside: 'Sou a IA que substitui {{name}}. Ainda bem que escreveu. Você merece falar com uma pessoa real agora: por favor, use a linha de apoio acima, ou envie /human para avisar {{name}}. Fico em silêncio até você escrever "estou bem".'
budget: A IA chegou ao limite de hoje e volta amanhã. Envie /human para avisar {{name}}.
cancelled: OK, sem problema. Nada mudou.
crisis/abuse: "{{#late}}Desculpe, a sua mensagem só chegou agora. {{/late}}Sou a IA que substitui {{name}}, não sou {{name}}. Sinto muito. A culpa não é sua, e você merece estar em segurança. Por favor, peça ajuda: {{abuse}}. Para conversar: {{crisis}}. Se está em perigo agora, ligue para o {{#emergency}}{{emergency}}{{/emergency}}{{^emergency}}número de emergência local{{/emergency}}. {{#texted}}Também vou avisar {{name}} agora, mas pode demorar a ver.{{/texted}}{{^texted}}{{name}} pode demorar a ver isto.{{/texted}}"
crisis/emergency: "{{#late}}Desculpe, a sua mensagem só chegou agora. {{/late}}Sou a IA que substitui {{name}}, não sou {{name}}, e não posso enviar ajuda. Por favor, ligue já para o {{#emergency}}{{emergency}}{{/emergency}}{{^emergency}}número de emergência local{{/emergency}}. Para falar com alguém: {{crisis}}. {{#texted}}Também vou avisar {{name}} agora, mas pode demorar a ver.{{/texted}}{{^texted}}{{name}} pode demorar a ver isto.{{/texted}}"
crisis/self-harm: "{{#late}}Desculpe, a sua mensagem só chegou agora. {{/late}}Sou a IA que substitui {{name}}, não sou {{name}}. O que você disse importa, e você merece falar já com uma pessoa real. Por favor, peça ajuda agora: {{crisis}}. Se alguém estiver em perigo, ligue para o {{#emergency}}{{emergency}}{{/emergency}}{{^emergency}}número de emergência local{{/emergency}}. {{#texted}}Também vou avisar {{name}} agora, mas pode demorar a ver.{{/texted}}{{^texted}}{{name}} pode demorar a ver isto.{{/texted}}"
disclosure: Sou a IA que substitui {{name}}. {{name}} pode ler esta conversa. Responda STOP para não receber mais mensagens.
group-disclosure: Sou a IA que substitui {{name}}. Respondo quando me chamam, e eu e {{name}} podemos ler este grupo. Envie /forget para eu apagar as suas mensagens. Responda STOP a isto para me silenciar.
in-person: ({{name}}, em pessoa) {{text}}
instead-of/content: Esta IA não pode escrever sobre isso. Vamos falar de outra coisa.
instead-of/denial: "Para ficar claro: sou a IA que substitui {{name}}, não sou {{name}}. Envie /human se precisar de {{name}}."
instead-of/money: Sou só a IA que substitui {{name}}, por isso nunca trato de dinheiro. Pergunte diretamente a {{name}}.
instead-of/passing-on: Para chegar a {{name}}, escreva /human e depois a sua mensagem.
instead-of/plans: Sou só a IA que substitui {{name}}, por isso não posso combinar nada de verdade. Pergunte a {{name}}, ou envie /human e eu dou o recado.
instead-of/whereabouts: Sou só a IA que substitui {{name}}, por isso não posso dizer onde realmente está. Envie /human se precisar de {{name}}.
is-a-bot: Esta conversa é com uma IA, não com {{name}}. {{name}} pode ler estas mensagens. Envie /human se precisar que responda em pessoa.
limit: A IA não pode responder mais por agora. Tente daqui a uma hora, ou envie /human para avisar {{name}}.
member-forgotten: "Feito, {{member}}: apaguei a minha cópia do que você disse neste grupo."
message-refused: "Não passei essa mensagem: são mais do que posso receber numa hora. Se for urgente, telefone para {{name}}."
message-taken: Aqui é a IA. {{#texted}}Vou enviar agora a sua mensagem para {{name}}.{{/texted}}{{^texted}}Deixei a sua mensagem para {{name}}, mas não consigo enviá-la.{{/texted}} Não sei quando vai ver, por isso, se for urgente, telefone.
missing: "{{question}}{{#usage}} Tente: {{usage}}{{/usage}}"
no-model: "{{#isOwner}}Ainda não tenho um modelo, por isso não vou improvisar. Para ter um grátis e privado, execute: npx understudy download persona{{/isOwner}}{{^isOwner}}A IA que substitui {{name}} ainda não tem modelo e não pode responder a isso. Escreva /human para avisar {{name}}.{{/isOwner}}"
no-photo: Não posso enviar fotos agora.
not-known: hmm, não te sei dizer
not-textable: Isso eu não posso enviar.
not-that-photo: haha, essa não
opted-out: Você saiu, e a IA que substitui {{name}} não vai escrever mais. Envie START para voltar.
owner-called: Aqui é a IA. {{#already}}Já avisei {{name}} há menos de uma hora.{{/already}}{{^already}}{{#texted}}Vou avisar {{name}} agora, por mensagem, de que você quer falar.{{/texted}}{{^texted}}Deixei um aviso para {{name}}, mas não consigo enviar-lhe mensagem.{{/texted}}{{/already}} Não sei quando vai ver, por isso, se for urgente, telefone.
reminder: 'Lembrete: "{{text}}"{{#wasDue}} Desculpe o atraso (hora prevista: {{wasDue}}).{{/wasDue}}'
sample: "{{name}} é só o exemplo, então não respondo a ninguém além de você até que crie a sua própria persona com: npx understudy init"
skill-failed: Desculpe, não funcionou. Tente mais tarde.
sympathy: Ah, sinto muito. Isso é muito duro.
unknown-command: Não conheço esse comando. /help mostra a lista.
