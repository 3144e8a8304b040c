"""The system's WebKit and Firefox, each started on a profile of its own, at a phone's width.

Playwright drives only its own builds of them. Selenium would need geckodriver for Firefox, which
Debian lacks, so Mozilla's own client drives that one.

`dead_end` is a port that refuses connections. It is their proxy for every host but this one.
"""

import os
import shutil

from marionette_driver import errors as marionette_errors
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import exceptions as selenium_errors

WIDTH, HEIGHT = 360, 740
DOUBLE_TAP_GAP_MS = 50


class WebKit:
    program = "WebKitWebDriver"
    package = "webkit2gtk-driver"
    Error = selenium_errors.WebDriverException

    def __init__(self, folder, dead_end):
        # The toolbar would keep the window wider than a phone.
        (folder / "gtk-3.0").mkdir()
        (folder / "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0 }")
        options = webdriver.WebKitGTKOptions()
        options.add_argument("--automation")
        options.add_argument(f"--proxy=http://127.0.0.1:{dead_end}")
        options.add_argument("--ignore-host=127.0.0.1")
        homes = dict.fromkeys(["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(folder))
        # Given a path, Selenium never runs Selenium Manager, which downloads and reports.
        service = webdriver.WebKitGTKService(
            shutil.which(self.program),
            log_output=str(folder / "browser.log"),
            env=os.environ | homes | {"GDK_BACKEND": "x11"},
        )
        self.driver = webdriver.WebKitGTK(options, service)

    def open(self, url):
        self.driver.get(url)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def double_tap(self, element):
        finger = webdriver.ActionChains(self.driver, duration=0)
        finger.click(element).pause(DOUBLE_TAP_GAP_MS / 1000).click().perform()

    def screenshot(self):
        return self.driver.get_screenshot_as_png()

    def close(self):
        self.driver.quit()


class Firefox:
    program = package = "firefox-esr"
    Error = marionette_errors.MarionetteException

    def __init__(self, folder, dead_end):
        # The toolbar would keep the window wider than a phone.
        (folder / "profile/chrome").mkdir(parents=True)
        (folder / "profile/chrome/userChrome.css").write_text(
            ":root { min-width: 0 !important } #navigator-toolbox { display: none }"
        )
        # Marionette's own preferences turn off updates, telemetry and connectivity checks.
        self.driver = Marionette(
            app="fxdesktop",
            bin=shutil.which(self.program),
            port=0,
            headless=True,
            profile=str(folder / "profile"),
            workspace=str(folder),
            gecko_log=str(folder / "browser.log"),
            prefs={
                "toolkit.legacyUserProfileCustomizations.stylesheets": True,
                "ui.useOverlayScrollbars": 1,
                "network.dns.disabled": True,
                "network.proxy.type": 1,
                "network.proxy.socks": "127.0.0.1",
                "network.proxy.socks_port": dead_end,
                "network.proxy.allow_bypass": False,
                "network.proxy.failover_direct": False,
            },
        )
        self.driver.start_session()

    def open(self, url):
        self.driver.navigate(url)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def double_tap(self, element):
        finger = self.driver.actions.sequence("pointer", "finger", {"pointerType": "mouse"})
        finger.click(element).pause(DOUBLE_TAP_GAP_MS).click().perform()

    def screenshot(self):
        return self.driver.screenshot(format="binary", full=False)

    def close(self):
        self.driver.cleanup()
