from tests.browser.screens.pages import covers
from tests.support.chat_service import Answer, StandIn
from tests.support.webhooks import club_with_posts


@covers("posts")
async def test_a_clubs_posts(embedded, open_tab, inspect):
    async with StandIn() as stand_in:
        club = await club_with_posts(embedded, stand_in)
        tab = await open_tab(f"{embedded.url}/clubs/{club.id}/posts", token=club.owner.token)
        await tab.sees("Last posts")
        await inspect(tab, "club-posts")
        stand_in.answers.append(Answer(404))
        await tab.press("Send a test post")
        await tab.sees("Resume posting")
        await inspect(tab, "club-posts-stopped")
    await tab.press("Remove…")
    await tab.confirm("Remove")
    await tab.sees("Post to Discord or Slack")
    await inspect(tab, "club-posts-setup")
