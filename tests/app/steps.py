"""What a visitor does in the browser."""

from playwright.sync_api import expect


def upload(page, *files):
    page.locator("input[type=file]").set_input_files(files)
    expect(page.get_by_test_id("stFileChip")).to_have_count(len(files))
    page.get_by_role("button", name="Read the files").click()


def settle(page):
    """Until the page has run, and no job is shown."""
    for _ in range(2):
        expect(page.locator("h1")).to_be_visible()
        expect(page.get_by_test_id("stProgress")).to_have_count(0, timeout=180_000)
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )
        page.wait_for_timeout(150)
