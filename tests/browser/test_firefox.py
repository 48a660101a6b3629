"""A smoke test in Firefox, driven through WebDriver."""

import re
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from browser.trace_pages import COURSE

pytestmark = pytest.mark.tools
WAIT_SECONDS = 90


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on PATH; .ci/run installs it"
    return found


@pytest.fixture(scope="module")
def firefox(start_server, tmp_path_factory):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    # Loopback never goes through a proxy. Every other host gets this one, which serves nothing.
    dead_end = start_server(tmp_path_factory.mktemp("empty")).server_port
    for scheme in ("http", "ssl"):
        options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
        options.set_preference(f"network.proxy.{scheme}_port", dead_end)
    options.set_preference("network.proxy.type", 1)
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.proxy.allow_bypass", False)
    options.set_preference("network.dns.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        driver.set_window_size(1280, 1000)
        driver.implicitly_wait(WAIT_SECONDS)
        yield driver


@pytest.fixture(scope="module")
def url(build_course, serve):
    return serve(build_course(COURSE))


def press(firefox, name):
    path = f"//article//button[contains(normalize-space(), '{name}')][not(@aria-disabled='true')]"

    def shown(_):
        buttons = firefox.find_elements(By.XPATH, path)
        return next((button for button in buttons if button.is_displayed()), None)

    button = WebDriverWait(firefox, WAIT_SECONDS).until(shown)
    firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
    button.click()


def text_of(firefox, part):
    script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent).join(' ')"
    return firefox.execute_script(script, f'[data-part="{part}"]')


def wait_for(firefox, part, text):
    WebDriverWait(firefox, WAIT_SECONDS).until(lambda _: text in text_of(firefox, part))


def test_the_stepper_moves_to_a_note(firefox, url):
    firefox.get(f"{url}sum/")
    press(firefox, "İleri")
    press(firefox, "Sonraki not")
    wait_for(firefox, "note", "0,25 eklendi; toplam 0,50 oldu.")


def test_an_edit_runs_and_runs_again_after_a_stop(firefox, url):
    def run(code):
        press(firefox, "Düzenle")
        editor = firefox.find_element(By.CSS_SELECTOR, ".cm-content")
        editor.send_keys(Keys.CONTROL, "a")
        editor.send_keys(code)
        press(firefox, "Çalıştır")

    firefox.get(f"{url}sum/")
    run("while True: import time; print(6 * 7); time.sleep(1)")
    wait_for(firefox, "output", "42")
    press(firefox, "Durdur")
    run("import statistics; print(statistics.mean([10, 13]))")
    wait_for(firefox, "output", "11.5")


def test_the_game_is_played_to_its_end(firefox, own_url):
    firefox.get(f"{own_url}bolum11/oyun/")
    press(firefox, "Pasta")
    WebDriverWait(firefox, WAIT_SECONDS).until(lambda _: scores(firefox) == ["5", "9"])
    press(firefox, "Kulaklık")
    WebDriverWait(firefox, WAIT_SECONDS).until(lambda _: scores(firefox) == ["8", "10"])


def scores(firefox):
    return re.findall(r"\d+", text_of(firefox, "score"))
