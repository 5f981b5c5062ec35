from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.campaigns.log.throwing import log, thrown, undo


def check(page):
    options = {"runOnly": ["wcag2a", "wcag2aa"]}
    assert not Axe().run(page, options=options).response["violations"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_player_filters_the_log_opens_a_roll_and_looks_at_their_luck(visit, group):
    kai = group.persona("Kai", group.ana)
    undo(group, log(group, thrown(88, target=40, success=False), by=kai))
    log(group, thrown(12, target=40, success=True), thrown(*[3] * 40, sides=6, key="b"), by=kai)
    page = visit(group.ana)
    page.goto(f"/c/{group.campaign.uid}/rolls/")
    page.click("text=Filter the rolls")
    check(page)
    page.select_option("[name=outcome]", "failure")
    page.click("text=Show these rolls")
    expect(page.locator(".roll-log .die")).to_have_text(["88"])
    page.click(".roll-log a")
    expect(page.locator(".notice")).to_contain_text("Wrong target")
    check(page)
    page.click("main >> text=Roll log")
    page.click("text=Are the dice fair?")
    expect(page.locator(".luck figure")).to_have_count(2)
    check(page)


def test_the_api_docs_work_offline_under_the_content_security_policy(visit, live_server):
    page, asked = visit(width=1280), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/docs/")
    listing = page.locator("#operations-campaigns-list_campaigns")
    listing.locator(".opblock-summary-control").click()
    listing.get_by_text("Try it out").click()
    listing.get_by_text("Execute").click()
    expect(listing.locator(".live-responses-table")).to_contain_text('"results": []')
    assert all(url.startswith((live_server.url, "data:")) for url in asked)
