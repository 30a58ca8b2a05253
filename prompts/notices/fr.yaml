# Fixed wording in French, model-translated from en.yaml.

aside: "Ici l'IA qui remplace {{name}}. Tu as bien fait d'écrire, et tu mérites de parler à une vraie personne. S'il te plaît, demande de l'aide : {{helpline}}. Envoie /human pour {{name}}. Si tu es en danger, appelle le {{emergency}}. Si tu vas bien, dis-le-moi avec tes mots, et on reprend."
aside/again: "Ici l'IA, toujours là. Pour de l'aide : {{helpline}}. En cas de danger, appelle le {{emergency}}. Si tu vas bien, dis-le simplement."
budget: L'IA a atteint sa limite pour aujourd'hui et revient demain. Envoie /human pour joindre {{name}}.
cancelled: OK, on oublie. Rien n'a changé.
crisis/abuse: "{{#late}}Pardon, ton message vient seulement de m'arriver. {{/late}}Ici l'IA qui remplace {{name}}, pas {{name}}. Je regrette ce que tu vis. Ce n'est pas ta faute, et tu mérites d'être en sécurité. S'il te plaît, demande de l'aide : {{abuse}}.{{#talk}} Pour parler : {{talk}}.{{/talk}} Si tu es en danger maintenant, appelle le {{emergency}}. {{#texted}}J'alerte aussi {{name}}, qui ne le verra peut-être pas tout de suite.{{/texted}}{{^texted}}{{name}} ne verra peut-être pas ce message tout de suite.{{/texted}}"
crisis/emergency: "{{#late}}Pardon, ton message vient seulement de m'arriver. {{/late}}Ici l'IA qui remplace {{name}}, pas {{name}}, et je ne peux pas envoyer de secours. Appelle tout de suite le {{emergency}}. Pour parler à quelqu'un : {{crisis}}. {{#texted}}J'alerte aussi {{name}}, qui ne le verra peut-être pas tout de suite.{{/texted}}{{^texted}}{{name}} ne verra peut-être pas ce message tout de suite.{{/texted}}"
crisis/self-harm: "{{#late}}Pardon, ton message vient seulement de m'arriver. {{/late}}Ici l'IA qui remplace {{name}}, pas {{name}}. Ce que tu dis compte, et tu mérites de parler à une vraie personne. S'il te plaît, demande de l'aide maintenant : {{crisis}}. Si quelqu'un est en danger, appelle le {{emergency}}. {{#texted}}J'alerte aussi {{name}}, qui ne le verra peut-être pas tout de suite.{{/texted}}{{^texted}}{{name}} ne verra peut-être pas ce message tout de suite.{{/texted}}"
disclosure: Ici l'IA qui remplace {{name}}. {{name}} peut lire cette conversation. Réponds STOP pour te désinscrire.
group-disclosure: Ici l'IA qui remplace {{name}}. Je réponds quand on me nomme, et {{name}} et moi pouvons lire ce groupe. Envoie /forget pour que j'efface tes messages. Réponds STOP à ceci pour me faire taire.
hello: salut !
in-person: ({{name}}, en personne) {{text}}
instead-of/content: Cette IA ne peut pas aborder ce sujet. Parlons d'autre chose.
instead-of/denial: "Que ce soit clair : je suis l'IA qui remplace {{name}}, pas {{name}} en personne. Envoie /human si tu as besoin de lui parler."
instead-of/money: Je ne suis que l'IA qui remplace {{name}}, donc je ne m'occupe jamais d'argent. Demande directement à {{name}}.
instead-of/passing-on: Pour que ça arrive à {{name}}, écris /human puis ton message.
instead-of/plans: Je ne suis que l'IA qui remplace {{name}}, donc je ne peux rien prévoir pour de vrai. Demande à {{name}}, ou envoie /human et je transmettrai.
instead-of/whereabouts: Je ne suis que l'IA qui remplace {{name}}, donc je ne peux pas dire où {{name}} se trouve vraiment. Envoie /human si tu as besoin de lui parler.
invitation/no: "Non, je ne peux pas"
invitation/yes: Oui
is-a-bot: Tu parles à une IA, pas à {{name}} en personne. {{name}} peut lire cette conversation. Envoie /human si tu as besoin de lui parler.
limit: L'IA ne peut plus répondre pour le moment. Réessaie dans une heure, ou envoie /human pour joindre {{name}}.
member-forgotten: "C'est fait, {{member}} : j'ai effacé ma copie de ce que tu as dit dans ce groupe."
message-refused: "Je n'ai pas transmis ce message : c'est plus que je ne peux en prendre en une heure. Si c'est urgent, appelle {{name}}."
message-taken: "(Ici l'IA : {{#texted}}j'envoie ton message à {{name}}.{{/texted}}{{^texted}}j'ai laissé ton message à {{name}}, mais je ne peux pas lui écrire.{{/texted}})"
missing: "{{question}}{{#usage}} Essaie : {{usage}}{{/usage}}"
no-model: "{{#isOwner}}Je n'ai pas encore de modèle, alors je ne vais pas improviser. Pour en avoir un, gratuit et privé, lance : npx understudy download persona{{/isOwner}}{{^isOwner}}L'IA qui remplace {{name}} n'a pas encore de modèle et ne peut pas répondre. Écris /human pour joindre {{name}}.{{/isOwner}}"
no-photo: Je ne peux pas envoyer de photo pour le moment.
not-known: hmm, je ne saurais pas te dire
not-textable: Je ne peux pas envoyer cela.
not-that-photo: ha, pas celle-là
older-photo: "({{#date}}Prise le {{date}}{{/date}}{{^date}}Tirée de ma galerie{{/date}})"
opted-out: C'est noté, l'IA qui remplace {{name}} ne t'écrira plus. Envoie START pour reprendre.
owner-called: "(Ici l'IA : {{#already}}j'ai déjà laissé un mot à {{name}}.{{/already}}{{^already}}{{#texted}}j'écris à {{name}} tout de suite.{{/texted}}{{^texted}}j'ai laissé un mot à {{name}}, mais je ne peux pas lui écrire.{{/texted}}{{/already}})"
reminder: 'Rappel : "{{text}}"{{#wasDue}} Pardon pour le retard (prévu : {{wasDue}}).{{/wasDue}}'
sample: "{{name}} n'est que l'exemple : je ne réponds qu'à toi tant que tu n'as pas créé ton propre personnage dans la console, sous Set-up."
skill-failed: Pardon, cela n'a pas marché. Réessaie plus tard.
sympathy: Merci de me l'avoir dit.
unknown-command: Je ne connais pas cette commande. /help en donne la liste.
the-owner: mon propriétaire

# Skills
which: Que dois-je mettre pour "{{variable}}" ?
on-or-off: Activer (on) ou désactiver (off) ?
help/intro: "Je suis l'IA qui remplace {{name}}. En plus de discuter, essaie :"
help/end: "STOP pour te désinscrire.{{#privacy}} Confidentialité : {{privacy}}{{/privacy}}"
human/usage: /human et ton message
name/usage: /name Camille
name/question: Comment veux-tu que je t'appelle ?
name/set: "C'est noté : {{nickname}}."
timezone/usage: /timezone Paris
timezone/question: Quelle grande ville est à la même heure que toi ?
timezone/set: J'utiliserai pour toi l'heure de {{zone}}, où il est {{clock}}.{{#hasReminders}} Tes rappels n'ont pas bougé, alors vérifie /reminders.{{/hasReminders}}
checkins/usage: /checkins on (ou off)
checkins/on: "C'est activé : je pourrai t'écrire de moi-même, tous les quelques jours au plus. /checkins off pour arrêter."
checkins/off: "C'est désactivé : je n'écrirai que si tu m'écris."
checkins/not-now: C'est noté, mais pour l'instant je n'écrirai pas de moi-même.
checkins/not-enabled: C'est noté, mais {{name}} n'a pas activé cette option, donc pour l'instant je n'écrirai pas de moi-même.
photos/usage: /photos off (ou on)
photos/on: Les photos sont activées.
photos/off: Les photos sont désactivées. /photos on les réactive.
pic/usage: /pic et un sujet
pic/photos-off: Tu as désactivé les photos. /photos on les réactive.
memory/none: J'ai notre conversation, et aucune note sur toi. /forget l'efface.
memory/intro: "En plus de notre conversation, mes notes sur toi :"
memory/nickname: Tu aimes qu'on t'appelle {{nickname}}.
memory/end: "{{#hasMore}}Il y en a d'autres, que {{name}} peut exporter pour toi. {{/hasMore}}/forget efface tout."
reset/done: On repart de zéro. L'ancienne conversation et mes notes sur toi restent enregistrées ; /forget les efface.
forget/confirm: Cela efface pour de bon toute notre conversation, tes photos, tes rappels et mes notes sur toi. Réponds OUI pour continuer.
forget/done: "C'est fait : notre conversation, les photos, les rappels et mes notes sur toi sont effacés. Je garde ton {{#number}}numéro{{/number}}{{#address}}adresse{{/address}}{{#id}}identifiant{{/id}}{{#link}}lien{{/link}}, ta désinscription éventuelle et les compteurs d'utilisation du jour. Des copies peuvent rester {{^link}}sur ton téléphone, {{/link}}{{#holders}}chez {{holders}}, {{/holders}}{{#isElsewhere}}et {{/isElsewhere}}dans les sauvegardes de {{name}}."
forget/chat: Ton ancienne conversation avec {{name}} reste dans ses archives. Je ne m'en servirai plus avec toi, sauf si {{name}} l'associe de nouveau.
forget/provider: le fournisseur d'IA

# Reminders. The time in a slash form is read in English only.
remind/usage: /remind 20 min appeler maman
remind/when: Quand dois-je te le rappeler ?
remind/what: Que dois-je te rappeler ?
remind/set: "Je te le rappellerai {{when}} : \"{{text}}\"{{#mayBeElsewhere}}\nTu es ailleurs ? Utilise /timezone.{{/mayBeElsewhere}}"
remind/too-far: Je ne peux programmer un rappel qu'à environ un an au plus.
remind/past-window: "{{app}} ne me laisse écrire que dans les {{hours}} heures qui suivent ton dernier message, donc je ne peux pas programmer celui-là ici."
remind/too-long: C'est trop long pour un rappel. Reste sous {{most}} caractères.
remind/too-many: Tu as déjà {{most}} rappels. /reminders en donne la liste.
reminders/none: Tu n'as aucun rappel.
reminders/list: "{{#isUnclear}}Lequel ?\n{{/isUnclear}}{{list}}\nPour annuler : /reminders cancel 1 (ou all pour tous)."
reminders/cancelled: "J'ai annulé : {{list}}"

# Dates and times. Each line may use the short or the long names of weekdays and months.
when/day: "{{weekday.long}} {{day}} {{month.long}}{{#year}} {{year}}{{/year}}"
when/moment: "{{#day}}le {{day}}{{/day}}{{^day}}aujourd'hui{{/day}} à {{clock}} (heure de {{zone}})"
when/unreadable: Je n'ai pas compris pour quand. Donne le jour et l'heure, comme dans "rappelle-moi demain à 17:00 d'appeler maman".
when/passed: Il me faut un moment encore à venir, comme "dans 20 minutes" ou "vendredi à 17:00".
when/repeats: Je ne peux pas répéter un rappel. Demande-le pour une fois, puis redemande ensuite.
when/which-hour: À {{first}} ou à {{second}} ? Redemande en précisant le matin ou le soir.
when/which-day: Le {{first}} ou le {{second}} ? Redemande avec la date écrite ainsi.
when/no-hour: Aujourd'hui à quelle heure ? Redemande avec l'heure.
when/wrong-weekday: Cette date est le {{first}}, un autre jour de la semaine. Lequel veux-tu dire ?
when/no-such-date: Je ne trouve pas cette date dans le calendrier.

# Looking things up
search/unreachable: Je n'ai pas pu joindre le service que j'utilise pour cela. Réessaie plus tard.
search/over-budget: J'ai atteint ma limite pour aujourd'hui, donc je ne peux pas chercher cela.
search/no-link: (Il faudrait que {{name}} te l'envoie, car je n'ai pas d'adresse web.)
lookup/usage: /lookup une question
lookup/question: Que dois-je chercher ?
lookup/source: "Source : {{source}}"
lookup/nothing: J'ai cherché, mais je n'ai pas trouvé de bonne réponse.
lookup/unreadable: Je n'ai pas pu lire cette page. Elle demande peut-être des scripts ou une connexion.
source/nothing: J'ai cherché et rien ne le confirme, alors ne me crois pas sur parole.
source/own-life: "Je ne peux pas le prouver : je suis l'IA qui remplace {{name}}, et mes journées et mes photos peuvent être inventées."
source/no-claim: Je ne crois pas avoir dit quoi que ce soit de vérifiable.
dig/usage: /dig une question d'histoire ou de science
dig/question: Sur quoi dois-je faire des recherches ?
dig/meanwhile: Je fouille dans les archives. Cela peut prendre quelques minutes.
dig/report: "Le rapport (sources citées : {{count}}) :"
dig/nothing: Je n'ai rien trouvé là-dessus dans les archives que je peux consulter.

# The quiz
quiz/confirm: On joue à "Vrai ou IA" ? Dix manches tirées de nos anciens messages. Réponds OUI pour commencer.
quiz/meanwhile: Je choisis dix manches dans nos anciens messages. Une minute.
quiz/no-link: Le quiz est une page web, et {{name}} ne m'a pas encore donné d'adresse web.
quiz/no-model: Je ne peux pas préparer de quiz pour le moment.
quiz/too-little: Je n'ai pas assez de messages entre toi et {{name}} pour un nouveau quiz.
quiz/failed: Pardon, je n'ai pas pu finir le quiz. Réessaie /quiz plus tard.
quiz/intro: Vrai ou IA ? Une réponse est celle que {{name}} t'a vraiment envoyée, et j'ai écrit l'autre.
quiz/round: "{{number}}/{{rounds}}. Tu as dit : {{said}}"
quiz/button: "{{letter}} est la vraie"
quiz/verdict: "{{#isRight}}✅ Oui{{/isRight}}{{^isRight}}❌ Raté{{/isRight}} : la {{letter}} était de {{name}}."
quiz/score: "Vrai ou IA ? J'ai reconnu {{name}} : {{right}}/{{rounds}}"

helpline/call: "{{#name}}{{name}} {{/name}}{{number}}"
helpline/texts-also: "{{number}} (appel ou SMS)"
helpline/texts-only: "SMS {{keyword}} au {{number}}"
helpline/directory: "findahelpline.com"
helpline/abroad: "{{line}} ({{country}} seulement)"
helpline/or: "ou"
helpline/emergency: "{{numbers}}"
helpline/emergency-anywhere: "numéro d'urgence local ({{numbers}} dans beaucoup de pays)"
helpline/ambulance: "{{number}} (pour une ambulance)"
helpline/police: "{{number}} (pour la police)"
