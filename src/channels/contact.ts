/** A phone opens this link in its own messaging app. An iPhone takes an email address there too. */
export function contactAt(address: string | undefined): { address: string; url: string } | undefined {
  return address && /^\+\d+$|@/.test(address) ? { address, url: `sms:${address}` } : undefined;
}
