// The SSRF guard: which addresses a page may be fetched from. Nothing here touches the network.
import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** True only for an ordinary address on the internet. Every form that wraps IPv4 in IPv6 is refused. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.parse(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
}

/** What can be told from the URL alone. A host name passes here, and its addresses are checked when connecting. */
export function mayOpen(link: string, trustedOrigins: string[]): boolean {
  if (!URL.canParse(link)) return false;
  const { protocol, username, password, origin, hostname } = new URL(link);
  if (!["http:", "https:"].includes(protocol) || username || password) return false;
  const host = hostname.replace(/^\[|\]$/g, "");
  return trustedOrigins.includes(origin) || !ipaddr.isValid(host) || isPublicAddress(host);
}
