"""Firefox and WebKit, driven through WebDriver, with every host but loopback out of reach."""

import shutil
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

WAIT_SECONDS = 90


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on PATH; .ci/run installs it"
    return found


def firefox(dead_end):
    """Loopback never goes through a proxy. Other hosts get the port `dead_end`."""
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    for scheme in ("http", "ssl"):
        options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
        options.set_preference(f"network.proxy.{scheme}_port", dead_end)
    options.set_preference("network.proxy.type", 1)
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.proxy.allow_bypass", False)
    options.set_preference("network.dns.disabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    """It has no switch that blocks other hosts, so .ci/webkit takes the network away."""
    routes = Path("/proc/net/route").read_text().splitlines()[1:]
    assert not routes, "run this through .ci/webkit"
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


class Student:
    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(1280, 1000)

    def until(self, condition):
        return WebDriverWait(self.driver, WAIT_SECONDS, 0.1).until(lambda _: condition())

    def find(self, selector, by=By.CSS_SELECTOR):
        def shown():
            found = self.driver.find_elements(by, selector)
            return next((element for element in found if element.is_displayed()), None)

        element = self.until(shown)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def press(self, name):
        named = f"//article//button[contains(normalize-space(), '{name}')]"
        self.find(f"{named}[not(@aria-disabled='true')]", By.XPATH).click()

    def text_of(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return " ".join(self.driver.execute_script(script, selector))

    def part(self, name):
        return self.text_of(f'[data-part="{name}"]')

    def wait_for(self, part, text):
        self.until(lambda: text in self.part(part))

    def type_code(self, code):
        editor = self.find(".cm-content")
        editor.click()
        editor.send_keys(Keys.CONTROL, "a")
        editor.send_keys(code)

    def run(self, code):
        self.press("Düzenle")
        self.type_code(code)
        self.press("Çalıştır")
