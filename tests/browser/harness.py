"""Headless Chromium for the tests of the pages, and for the preview's benchmark.

HAZEGEN names the program. If SCREENSHOTS names a folder, `screenshot` saves pictures there.
"""
# Selenium has few types.
# mypy: allow-untyped-calls

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from functools import partial
from pathlib import Path
from typing import Any, Callable, TypeVar, cast

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

ROOT = Path(__file__).resolve().parents[2]
HAZEGEN = str(Path(os.environ.get("HAZEGEN", ROOT / "build" / "hazegen")).resolve())
PATIENCE = 60  # Seconds. Only a test that fails waits so long.

T = TypeVar("T")


def start_browser() -> webdriver.Chrome:
    """Chromium from PATH. It can reach no host but this one."""
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or "chromium"
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update", "no-proxy-server",
                 "disable-dev-shm-usage", "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"):
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium's sandbox refuses to run as root.
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver") or "chromedriver"),
                            options=options)


def set_window(browser: webdriver.Chrome, width: int, height: int) -> None:
    """Sets the size of the page itself, which may be narrower than a window can be."""
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})


def wait_for(condition: Callable[[], T], what: str = "a condition") -> T:
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except StaleElementReferenceException:
            pass  # The page replaced the element meanwhile.
        time.sleep(0.02)
    raise AssertionError(f"waited in vain for {what}")


class Preview:
    """A running `hazegen preview`, for a `with` statement."""

    def __init__(self, folder: Path, *arguments: str, program: str = HAZEGEN,
                 environment: dict[str, str] | None = None) -> None:
        self.process = subprocess.Popen(
            [program, "preview", *arguments], cwd=folder, env=environment, text=True,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        assert self.process.stdout
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.communicate()[1]

    def interrupt(self) -> str:
        """Presses Ctrl+C, and returns all that the program wrote to stderr."""
        self.process.send_signal(signal.SIGINT)
        log = self.process.communicate(timeout=PATIENCE)[1]
        assert self.process.returncode == 130, log
        return str(log)

    def __enter__(self) -> Preview:
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.returncode is None:
            self.interrupt()


class BrowserTest(unittest.TestCase):
    """One browser and one scratch folder for the class. An uncaught script error fails a test."""

    browser: webdriver.Chrome
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self) -> None:
        set_window(self.browser, 1280, 800)

    def tearDown(self) -> None:
        errors = [entry["message"] for entry in self.browser.get_log("browser")
                  if entry["source"] != "network"]
        self.assertEqual(errors, [])

    @classmethod
    def hazegen(cls, *arguments: str, check: bool = True) -> subprocess.CompletedProcess[str]:
        """Runs the program in the scratch folder."""
        result = subprocess.run([HAZEGEN, *arguments], cwd=cls.folder, capture_output=True,
                                text=True, stdin=subprocess.DEVNULL)
        assert not check or result.returncode == 0, result.stderr
        return result

    def find_all(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector: str) -> WebElement:
        """Waits for the first element that matches."""
        return wait_for(lambda: self.find_all(selector), selector)[0]

    def button(self, label: str) -> WebElement:
        """Waits for a visible button whose text or label starts so."""
        search = """return [...document.querySelectorAll("button")].find(button =>
            button.offsetParent && (button.ariaLabel ?? button.textContent).startsWith(arguments[0])
        )"""
        return cast(WebElement, wait_for(partial(self.script, search, label), label))

    def script(self, source: str, *arguments: Any) -> Any:
        return self.browser.execute_script(source, *arguments)

    def drag(self, target: WebElement, right: int, down: int) -> None:
        actions = ActionChains(self.browser, duration=0)
        actions.drag_and_drop_by_offset(target, right, down).perform()

    def press(self, *keys: str) -> None:
        """Types with nothing focused. A modifier is held for the keys after it."""
        self.script("document.activeElement.blur()")
        self.find("body").send_keys(*keys)

    def clipboard(self) -> str:
        self.browser.execute_cdp_cmd("Browser.grantPermissions", {
            "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
        return str(self.script("return navigator.clipboard.readText()"))

    def assert_fits_window(self) -> None:
        """Fails if the page scrolls sideways."""
        self.assertLessEqual(self.script("return document.documentElement.scrollWidth"),
                             self.script("return innerWidth"))

    def screenshot(self, name: str) -> None:
        if folder := os.environ.get("SCREENSHOTS"):
            self.browser.save_screenshot(f"{folder}/{name}.png")
