import { useEffect, useState } from "preact/hooks";

/** The page named after the `#`, such as `#/friends/12`. */
export function useRoute(): { page: string; id: number | null } {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [, page = "", id] = hash.split("/");
  return { page, id: Number(id) || null };
}

export function go(page: string): void {
  location.hash = `#/${page}`;
}
