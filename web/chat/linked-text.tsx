// Only web addresses become links. One may hold balanced brackets, and does not end in the sentence's punctuation.
const LINK = /(https?:\/\/(?:[^\s<>"()]|\([^\s<>"()]*\))*(?:[^\s<>"().,!?:;'\]…”’]|\([^\s<>"()]*\)))/i;

export function LinkedText({ text }: { text: string }) {
  // Splitting on a captured pattern puts the matches at the odd positions.
  const parts = text.split(LINK).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <a href={part} target="_blank" rel="noopener noreferrer">
        {part}
      </a>
    ),
  );
  return <>{parts}</>;
}
