# The menu of commands in an app that has one: on the owner's paired phone, and for friends by their app's language.

owner:
  digest: Who wrote, their news, and what waits for you
  today: Add what really happened to the diary
  pause: Pause it for everyone
  resume: Resume it for everyone
  spending: What it has spent today
  help: All your commands

en:
  help: What this stand-in can do
  human: Reach the real {{name}}
  remind: Set a reminder
  reminders: See or cancel your reminders
  pic: Ask for a picture
  quiz: Play real or stand-in?
  photos: Turn photos off or on
  checkins: Let it text you first, or not
  name: Say what to call you
  timezone: Set your time zone
  memory: See what it remembers of you
  lookup: Look something up
  source: Check what it just said
  dig: Dig into history or science
  stop: Stop all messages

es:
  help: Qué sabe hacer este doble
  human: Contactar con {{name}} de verdad
  remind: Poner un recordatorio
  reminders: Ver o cancelar tus recordatorios
  pic: Pedir una foto
  quiz: Jugar a ¿real o doble?
  photos: Desactivar o activar las fotos
  checkins: Dejar que te escriba primero, o no
  name: Decir cómo llamarte
  timezone: Fijar tu zona horaria
  memory: Ver qué recuerda de ti
  lookup: Buscar algo
  source: Comprobar lo que acaba de decir
  dig: Investigar historia o ciencia
  stop: Detener todos los mensajes

pt:
  help: O que este substituto sabe fazer
  human: Falar com {{name}} de verdade
  remind: Criar um lembrete
  reminders: Ver ou cancelar os lembretes
  pic: Pedir uma foto
  quiz: Jogar real ou substituto?
  photos: Desligar ou ligar as fotos
  checkins: Deixar que escreva primeiro, ou não
  name: Dizer como te chamar
  timezone: Definir o fuso horário
  memory: Ver o que lembra de ti
  lookup: Pesquisar algo
  source: Verificar o que acabou de dizer
  dig: Investigar história ou ciência
  stop: Parar todas as mensagens

de:
  help: Was diese Vertretung kann
  human: "{{name}} persönlich erreichen"
  remind: Eine Erinnerung stellen
  reminders: Erinnerungen ansehen oder löschen
  pic: Um ein Bild bitten
  quiz: Echt oder Vertretung? spielen
  photos: Fotos aus- oder einschalten
  checkins: Erlauben, dass sie zuerst schreibt, oder nicht
  name: Sagen, wie sie dich nennen soll
  timezone: Deine Zeitzone festlegen
  memory: Sehen, was sie über dich weiß
  lookup: Etwas nachschlagen
  source: Prüfen, was sie gerade gesagt hat
  dig: In Geschichte oder Wissenschaft recherchieren
  stop: Alle Nachrichten stoppen

fr:
  help: Ce que cette doublure sait faire
  human: Joindre {{name}} en personne
  remind: Créer un rappel
  reminders: Voir ou annuler tes rappels
  pic: Demander une photo
  quiz: Jouer à vrai ou doublure ?
  photos: Désactiver ou activer les photos
  checkins: La laisser t’écrire en premier, ou non
  name: Dire comment t’appeler
  timezone: Régler ton fuseau horaire
  memory: Voir ce qu’elle retient de toi
  lookup: Chercher quelque chose
  source: Vérifier ce qu’elle vient de dire
  dig: Creuser l’histoire ou la science
  stop: Arrêter tous les messages

it:
  help: Cosa sa fare questa controfigura
  human: Contattare {{name}} di persona
  remind: Impostare un promemoria
  reminders: Vedere o annullare i promemoria
  pic: Chiedere una foto
  quiz: Giocare a vero o controfigura?
  photos: Disattivare o attivare le foto
  checkins: Lasciare che scriva per prima, o no
  name: Dire come chiamarti
  timezone: Impostare il fuso orario
  memory: Vedere cosa ricorda di te
  lookup: Cercare qualcosa
  source: Verificare ciò che ha appena detto
  dig: Approfondire storia o scienza
  stop: Fermare tutti i messaggi
