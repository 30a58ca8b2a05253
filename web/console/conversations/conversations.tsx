import { Avatar, Tags } from "../friends/standing.js";
import { useFriendList } from "../friends/use-friend-list.js";
import { Loading, When } from "../parts/page.js";
import { Conversation } from "./conversation.js";
import "./conversations.css";

export function ConversationsPage({ id, personaName }: { id: number | null; personaName: string }) {
  const { friends, problem, search, searchBox, pager } = useFriendList("latest");
  return (
    <div class="conversations" data-open={id !== null}>
      <h1 class="spoken-only">Conversations</h1>
      <div class="conversation-list">
        {searchBox}
        {!friends && <Loading problem={problem} />}
        {friends?.length === 0 && search && <p class="muted loading">Nobody matches that.</p>}
        {friends?.length === 0 && !search && (
          <p class="muted loading">
            Nobody has texted yet.{" "}
            <a class="button primary" href="#/friends">
              Invite a friend
            </a>
          </p>
        )}
        <ul aria-label="Conversations">
          {friends?.map((friend) => (
            <li key={friend.id}>
              <a
                class="person"
                href={`#/conversations/${friend.id}`}
                aria-current={friend.id === id ? "true" : undefined}
              >
                <Avatar friend={friend} />
                <div>
                  <p class="name-line">
                    <b class="one-line">{friend.label}</b>
                    {friend.latest && <When at={friend.latest.at} />}
                  </p>
                  <p class="name-line">
                    <Tags friend={friend} />
                    <span class="muted one-line" dir="auto">
                      {friend.latest?.text ?? "No messages"}
                    </span>
                  </p>
                </div>
              </a>
            </li>
          ))}
        </ul>
        {pager}
      </div>
      {id ? (
        <Conversation key={id} id={id} personaName={personaName} />
      ) : (
        <p class="muted none-open">Choose a conversation to read it, see how each reply was made, or step in.</p>
      )}
    </div>
  );
}
