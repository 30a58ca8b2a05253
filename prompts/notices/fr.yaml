# Fixed wording in French, model-translated from en.yaml.

aside: 'Ici l''IA qui remplace {{name}}. Tu as bien fait d''écrire, et tu mérites de parler à une vraie personne maintenant : s''il te plaît, contacte la ligne d''écoute ci-dessus, ou envoie /human pour {{name}}. Je reste en retrait jusqu''à ce que tu écrives "je vais bien".'
budget: L'IA a atteint sa limite pour aujourd'hui et revient demain. Envoie /human pour joindre {{name}}.
cancelled: OK, on oublie. Rien n'a changé.
crisis/abuse: "{{#late}}Pardon, ton message vient seulement de m'arriver. {{/late}}Ici l'IA qui remplace {{name}}, pas {{name}}. Je regrette ce que tu vis. Ce n'est pas ta faute, et tu mérites d'être en sécurité. S'il te plaît, demande de l'aide : {{abuse}}. Pour parler : {{crisis}}. Si tu es en danger maintenant, appelle le {{#emergency}}{{emergency}}{{/emergency}}{{^emergency}}numéro d'urgence local{{/emergency}}. {{#texted}}J'alerte aussi {{name}}, qui ne le verra peut-être pas tout de suite.{{/texted}}{{^texted}}{{name}} ne verra peut-être pas ce message tout de suite.{{/texted}}"
crisis/emergency: "{{#late}}Pardon, ton message vient seulement de m'arriver. {{/late}}Ici l'IA qui remplace {{name}}, pas {{name}}, et je ne peux pas envoyer de secours. Appelle tout de suite le {{#emergency}}{{emergency}}{{/emergency}}{{^emergency}}numéro d'urgence local{{/emergency}}. Pour parler à quelqu'un : {{crisis}}. {{#texted}}J'alerte aussi {{name}}, qui ne le verra peut-être pas tout de suite.{{/texted}}{{^texted}}{{name}} ne verra peut-être pas ce message tout de suite.{{/texted}}"
crisis/self-harm: "{{#late}}Pardon, ton message vient seulement de m'arriver. {{/late}}Ici l'IA qui remplace {{name}}, pas {{name}}. Ce que tu dis compte, et tu mérites de parler à une vraie personne. S'il te plaît, demande de l'aide maintenant : {{crisis}}. Si quelqu'un est en danger, appelle le {{#emergency}}{{emergency}}{{/emergency}}{{^emergency}}numéro d'urgence local{{/emergency}}. {{#texted}}J'alerte aussi {{name}}, qui ne le verra peut-être pas tout de suite.{{/texted}}{{^texted}}{{name}} ne verra peut-être pas ce message tout de suite.{{/texted}}"
disclosure: Ici l'IA qui remplace {{name}}. {{name}} peut lire cette conversation. Réponds STOP pour te désinscrire.
group-disclosure: Ici l'IA qui remplace {{name}}. Je réponds quand on me nomme, et {{name}} et moi pouvons lire ce groupe. Envoie /forget pour que j'efface tes messages. Réponds STOP à ceci pour me faire taire.
in-person: ({{name}}, en personne) {{text}}
instead-of/content: Cette IA ne peut pas aborder ce sujet. Parlons d'autre chose.
instead-of/denial: "Que ce soit clair : je suis l'IA qui remplace {{name}}, pas {{name}} en personne. Envoie /human si tu as besoin de lui parler."
instead-of/money: Je ne suis que l'IA qui remplace {{name}}, donc je ne m'occupe jamais d'argent. Demande directement à {{name}}.
instead-of/passing-on: Pour que ça arrive à {{name}}, écris /human puis ton message.
instead-of/plans: Je ne suis que l'IA qui remplace {{name}}, donc je ne peux rien prévoir pour de vrai. Demande à {{name}}, ou envoie /human et je transmettrai.
instead-of/whereabouts: Je ne suis que l'IA qui remplace {{name}}, donc je ne peux pas dire où {{name}} se trouve vraiment. Envoie /human si tu as besoin de lui parler.
is-a-bot: Tu parles à une IA, pas à {{name}} en personne. {{name}} peut lire cette conversation. Envoie /human si tu as besoin de lui parler.
limit: L'IA ne peut plus répondre pour le moment. Réessaie dans une heure, ou envoie /human pour joindre {{name}}.
member-forgotten: "C'est fait, {{member}} : j'ai effacé ma copie de ce que tu as dit dans ce groupe."
message-refused: "Je n'ai pas transmis ce message : c'est plus que je ne peux en prendre en une heure. Si c'est urgent, appelle {{name}}."
message-taken: Ici l'IA. {{#texted}}J'envoie ton message à {{name}} tout de suite.{{/texted}}{{^texted}}J'ai laissé ton message à {{name}}, mais je ne peux pas lui écrire.{{/texted}} Je ne sais pas quand il sera lu, donc si c'est urgent, téléphone.
missing: "{{question}}{{#usage}} Essaie : {{usage}}{{/usage}}"
no-model: "{{#isOwner}}Je n'ai pas encore de modèle, alors je ne vais pas improviser. Pour en avoir un, gratuit et privé, lance : npx understudy download persona{{/isOwner}}{{^isOwner}}L'IA qui remplace {{name}} n'a pas encore de modèle et ne peut pas répondre. Écris /human pour joindre {{name}}.{{/isOwner}}"
no-photo: Je ne peux pas envoyer de photo pour le moment.
not-known: hmm, je ne saurais pas te dire
not-textable: Je ne peux pas envoyer cela.
not-that-photo: ha, pas celle-là
opted-out: C'est noté, l'IA qui remplace {{name}} ne t'écrira plus. Envoie START pour reprendre.
owner-called: Ici l'IA. {{#already}}J'ai déjà alerté {{name}} il y a moins d'une heure.{{/already}}{{^already}}{{#texted}}J'écris à {{name}} pour dire que tu as besoin de lui parler.{{/texted}}{{^texted}}J'ai laissé une alerte à {{name}}, mais je ne peux pas lui écrire.{{/texted}}{{/already}} Je ne sais pas quand {{name}} le verra, donc si c'est urgent, téléphone-lui.
reminder: 'Rappel : "{{text}}"{{#wasDue}} Pardon pour le retard (prévu : {{wasDue}}).{{/wasDue}}'
sample: "{{name}} n'est que l'exemple : je ne réponds qu'à toi tant que tu n'as pas créé ton propre personnage avec : npx understudy init"
skill-failed: Pardon, cela n'a pas marché. Réessaie plus tard.
sympathy: Oh, je suis de tout coeur avec toi. C'est vraiment dur.
unknown-command: Je ne connais pas cette commande. /help en donne la liste.
