// The rule as a pure function. None of these addresses is ever contacted.
import { expect, test } from "vitest";
import { readSettings } from "../../../src/settings/settings.js";
import { isPublicAddress, mayOpen } from "../../../src/skills/web/address-rule.js";

const list = (text) => text.trim().split(/\s+/);

test.for(
  Object.entries({
    loopback: "127.0.0.1 127.255.255.254 ::1",
    private: "10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1",
    "link-local": "169.254.0.1 169.254.169.254 fe80::1",
    CGNAT: "100.64.0.0 100.127.255.255",
    "unique-local": "fc00::1 fd12:3456::1 fec0::1",
    multicast: "224.0.0.1 239.255.255.250 ff02::1 255.255.255.255",
    unspecified: "0.0.0.0 0.1.2.3 ::",
    "IPv4 in IPv6": "::ffff:127.0.0.1 ::ffff:a00:1 ::ffff:8.8.8.8 ::7f00:1 64:ff9b::a00:1 2002:7f00:1:: 2001::1",
    reserved: "192.0.0.1 198.18.0.1 203.0.113.1 240.0.0.1 2001:db8::1",
  }),
)("%s addresses are refused", ([, addresses]) => {
  for (const address of list(addresses)) {
    expect(isPublicAddress(address), address).toBe(false);
    expect(mayOpen(`http://${address.includes(":") ? `[${address}]` : address}/`, []), address).toBe(false);
  }
});

test("public addresses pass, right up to the edges of the others", () => {
  const addresses = list("8.8.8.8 172.15.255.255 172.32.0.0 100.63.255.255 100.128.0.0 169.255.0.1 2606:4700::1111");
  expect(addresses.filter(isPublicAddress)).toEqual(addresses);
  expect(mayOpen("https://example.com/a?b", [])).toBe(true);
});

test("other spellings, schemes and credentials are refused", () => {
  const links =
    list(`http://2130706433/ http://0x7f.1/ http://0177.0.0.1/ http://127.1/ http://127.0.0.1./ http://①②⑦.0.0.1/
    http://example.com@127.0.0.1/ https://user:secret@example.com/ file:///notes ftp://example.com/ javascript:alert(1)
    data:text/html,x blob:https://example.com/1 example.com`);
  expect(links.filter((link) => mayOpen(link, []))).toEqual([]);
});

test("a trusted origin is one scheme, host and port", () => {
  const { trustedOrigins } = readSettings({ TRUSTED_PAGE_ORIGINS: "HTTP://10.0.0.5:8080/; http://wiki.home:80" }).web;
  expect(trustedOrigins).toEqual(["http://10.0.0.5:8080", "http://wiki.home"]);
  const links = list("http://10.0.0.5:8080/a https://10.0.0.5:8080/ http://10.0.0.5/ http://10.0.0.50:8080/");
  expect(links.map((link) => mayOpen(link, trustedOrigins))).toEqual([true, false, false, false]);
  for (const wrong of ["*", "wiki.home", "http://wiki.home/docs"]) {
    expect(() => readSettings({ TRUSTED_PAGE_ORIGINS: wrong })).toThrow(
      "TRUSTED_PAGE_ORIGINS must be a list of origins",
    );
  }
});
