import type { Contact } from "../../src/server/phone-view.js";

// Only web addresses become links. One may hold balanced brackets, and does not end in the sentence's punctuation.
const LINK = /(https?:\/\/(?:[^\s<>"()]|\([^\s<>"()]*\))*(?:[^\s<>"().,!?:;'\]…”’]|\([^\s<>"()]*\)))/i;

const DIRECTORY = "findahelpline.com";

function linkTo({ number, keyword }: Contact, scheme: "tel" | "sms"): string {
  return `${scheme}:${number.replace(/\D/g, "")}${keyword ? `?&body=${keyword}` : ""}`;
}

/** Each helpline that our own notice names can be pressed. One that also takes texts gets a second link. */
export function HelplineText({ text, contacts = [] }: { text: string; contacts?: Contact[] }) {
  // The longest first, since one number may be part of another.
  const numbers = contacts.map(({ number }) => number).sort((a, b) => b.length - a.length);
  const parts = text.split(new RegExp(`\\b(${[DIRECTORY, ...numbers].join("|")})\\b`));
  const textable = contacts.filter(({ number, texts }) => texts === "also" && parts.includes(number));
  return (
    <>
      {parts.map((part, index) => {
        if (index % 2 === 0) return part;
        const contact = contacts.find(({ number }) => number === part);
        const href = contact ? linkTo(contact, contact.texts === "only" ? "sms" : "tel") : `https://${DIRECTORY}`;
        return (
          <a key={index} href={href} rel="noreferrer">
            {part}
          </a>
        );
      })}
      {textable.map((contact) => (
        <a key={contact.number} class="by-text" href={linkTo(contact, "sms")}>
          SMS {contact.number}
        </a>
      ))}
    </>
  );
}

export function LinkedText({ text }: { text: string }) {
  // Splitting on a captured pattern puts the matches at the odd positions.
  return text.split(LINK).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <a href={part} target="_blank" rel="noopener noreferrer">
        {part}
      </a>
    ),
  );
}
