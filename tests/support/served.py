"""The page as a user has it: the program in a process of its own, and a real browser."""

import re
import signal
import subprocess
from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import expect
from program import PROGRAM

#: In milliseconds. Nothing is timed: it only ends a test that would wait for ever.
PATIENCE = 90_000
expect.set_options(timeout=PATIENCE)


@contextmanager
def serving(folder, port=0):
    command = [*PROGRAM, "serve", str(folder), "--port", str(port), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
        try:
            yield re.search(r"http://\S+", program.stdout.readline())[0], program
        finally:
            program.send_signal(signal.SIGINT)


class Visitor:
    """Finds things by their role and their words, as a person or a screen reader does."""

    def __init__(self, browser, address, file="", **settings):
        self.context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **settings)
        self.page, self.troubles = self.context.new_page(), []
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.troubles.append(error.stack))
        self.page.on("dialog", lambda dialog: (self.troubles.append(dialog.message), dialog.accept()))
        self.page.on("request", lambda sent: sent.url.startswith((address, "data:")) or self.troubles.append(sent.url))
        self.page.goto(f"{address}#{urlencode({'file': file})}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).first.click()

    def go(self, view):
        self.page.get_by_role("navigation").get_by_role("link", name=view).click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def type(self, label, text, then=None):
        self.field(label).click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.press("Delete")
        self.page.keyboard.type(text)
        if then:
            self.page.keyboard.press(then)

    def mistake_at(self, label):
        return self.page.locator(".field").filter(has=self.field(label)).last.get_by_role("alert")

    def answer(self, command):
        found = self.page.locator(f"[data-command={command}]:not(.old)")
        found.wait_for()
        return found

    def rating(self):
        """The final one, as its word and its four chances."""
        card = self.page.locator("[data-stage=final]")
        return card.evaluate("card => [...card.querySelectorAll('.word, dd:not(.bar)')].map(each => each.textContent)")

    def save(self):
        self.click("Save")
        expect(self.page.locator("header")).to_contain_text("· Saved")

    def copied(self, button):
        button.click()
        expect(self.page.locator(".notices")).to_contain_text("Copied")
        return self.page.evaluate("navigator.clipboard.readText()")

    def downloaded(self, link):
        with self.page.expect_download() as download:
            link.click()
        return download.value.path().read_bytes()

    def leave(self):
        self.context.close()
        assert self.troubles == []
