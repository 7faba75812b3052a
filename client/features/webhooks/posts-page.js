/** A club's webhook and its last posts, at /clubs/ID/posts. */

import { api } from "../../net/api.js";
import { el, setChildren } from "../../ui/dom.js";
import { Parts } from "../../ui/parts.js";
import { showClubPage } from "../clubs/frame.js";
import { lastPostsCard } from "./last-posts.js";
import { helpCard, setupCard } from "./setup.js";
import { webhookCard } from "./webhook-card.js";

/** @param {import("../../shell/router.js").Visit} visit */
export function mount(visit) {
  const { id = "" } = visit.params;
  const fetchPage = () => api("GET /clubs/{id}/webhook", { id });

  showClubPage(visit, "posts", fetchPage, (_, refresh) => {
    const element = el("div", { class: "club-columns even" });
    const parts = new Parts();
    const settings = webhookCard(id, refresh);
    const lastPosts = lastPostsCard();
    return {
      element,
      show({ webhook, posts }) {
        // Made anew after each use, so that no address stays behind in its field.
        const setup = parts.keep("setup", [!webhook], () => [setupCard(id, refresh), helpCard()]);
        if (webhook) {
          settings.show(webhook);
          lastPosts.show(posts);
        }
        setChildren(element, ...(webhook ? [settings.element, lastPosts.element] : setup));
      },
    };
  });
}
