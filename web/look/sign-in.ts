/** The printed link has signed this browser in, so its token need not stay on show, or in a bookmark. */
export function hideToken(): void {
  if (new URLSearchParams(location.search).has("token"))
    history.replaceState(null, "", location.pathname + location.hash);
}
