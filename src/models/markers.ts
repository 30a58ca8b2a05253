/** A server reads a template's markers wherever they stand, so a friend who typed them could forge a system turn. */
export function withoutMarkers(text: string): string {
  return text.replace(/<(?=[|｜]|(?:\/?s|bos|eos|(?:start|end)_of_turn)>)|\[(?=\/?(?:INST|SYSTEM_PROMPT)\])/g, "$& ");
}
