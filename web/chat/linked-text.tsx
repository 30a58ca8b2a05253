// Only web addresses become links. One may hold balanced brackets, and does not end in the sentence's punctuation.
const LINK = /(https?:\/\/(?:[^\s<>"()]|\([^\s<>"()]*\))*(?:[^\s<>"().,!?:;'\]…”’]|\([^\s<>"()]*\)))/i;

const HELPLINE_CONTACT = /(findahelpline\.com|\d[\d -]+\d)/;

/** In our own helpline notice, each number can be pressed. */
export function HelplineText({ text }: { text: string }) {
  return text.split(HELPLINE_CONTACT).map((part, index, all) => {
    if (index % 2 === 0) return part;
    const scheme = /text \w+ to $/.test(all[index - 1] ?? "") ? "sms" : "tel";
    const href = /^\d/.test(part) ? `${scheme}:${part.replace(/\D/g, "")}` : `https://${part}`;
    return (
      <a key={index} href={href} rel="noreferrer">
        {part}
      </a>
    );
  });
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
