import { useState } from "preact/hooks";
import type { FriendList } from "../../../src/server/console/views.js";
import { useLive } from "../api.js";
import { Button } from "../parts/action.js";
import { SearchBox } from "../parts/form.js";

/** One page of friends, with the controls that search and turn it. */
export function useFriendList(order: "latest" | "name") {
  const [{ search, page }, setPlace] = useState({ search: "", page: 0 });
  const { view, problem } = useLive<FriendList>(
    `friends?${new URLSearchParams({ order, search, page: String(page) })}`,
  );

  const searchBox = (
    <SearchBox label="Find by name or number" maxLength={100} onSearch={(search) => setPlace({ search, page: 0 })} />
  );
  const pager = (page > 0 || view?.hasMore) && (
    <div class="row pager">
      {page > 0 && <Button onClick={() => setPlace({ search, page: page - 1 })}>Previous</Button>}
      {view?.hasMore && <Button onClick={() => setPlace({ search, page: page + 1 })}>Next</Button>}
    </div>
  );
  return { friends: view?.friends, problem, search, searchBox, pager };
}
