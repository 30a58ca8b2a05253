import { useEffect, useState } from "preact/hooks";

/** What follows the `#`. In `#/friends/12` the `page` is "friends", the `part` "12" and the `id` 12. */
export interface Route {
  page: string;
  part: string;
  id: number | null;
}

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [, page = "", part = ""] = hash.split("/");
  return { page, part, id: Number(part) || null };
}

export function go(page: string): void {
  location.hash = `#/${page}`;
}
