"""Starting each browser engine through its WebDriver, and what differs between them.

Each takes a folder of its own, and leaves what must be stopped on a stack.
"""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

from selenium import webdriver

# Every driver is named by its path, so Selenium Manager has nothing to fetch or report.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

DISPLAY_SIZE = (3000, 2000)


class NotInstalled(Exception):
    pass


def program(*names: str) -> str:
    """The path of the first of these programs that is on the PATH."""
    for name in names:
        if path := shutil.which(name):
            return path
    raise NotInstalled(f"{names[0]} is not installed")


class Engine:
    has_touch = True
    tab_kind = "tab"
    complaints: list

    def __init__(self, folder: Path):
        self.folder = folder
        self.cleanup = ExitStack()

    def start(self, patience: int):
        """Stops the browser if it runs, and starts one that waits this many seconds for a page."""
        self.cleanup.close()
        self.launch(self.folder, self.cleanup)
        self.driver.command_executor.client_config.timeout = patience + 10
        self.driver.set_script_timeout(patience)
        self.driver.set_page_load_timeout(patience)

    def listen(self):
        """Makes sure that the errors of the current page are heard."""

    def take_complaints(self) -> list[str]:
        return [str(self.complaints.pop(0)) for _ in list(self.complaints)]


class Chromium(Engine):
    name = "chromium"
    flags = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
        " --disable-component-update --disable-sync --disable-smooth-scrolling"
    )

    def launch(self, folder: Path, cleanup: ExitStack):
        self.downloads = folder
        options = webdriver.ChromeOptions()
        options.binary_location = program(
            "chromium", "chromium-browser", "google-chrome"
        )
        for flag in self.flags.split():
            options.add_argument(flag)
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.add_experimental_option(
            "prefs", {"download.default_directory": str(folder)}
        )
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        service = webdriver.ChromeService(program("chromedriver"))
        self.driver = cleanup.enter_context(webdriver.Chrome(options, service))

    def resize(self, width: int, height: int):
        metrics = {
            "width": width,
            "height": height,
            "deviceScaleFactor": 1,
            "mobile": False,
        }
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def take_complaints(self) -> list[str]:
        return [entry["message"] for entry in self.driver.get_log("browser")]


class Firefox(Engine):
    name = "firefox"

    def launch(self, folder: Path, cleanup: ExitStack):
        self.downloads = folder
        options = webdriver.FirefoxOptions()
        options.binary_location = program("firefox-esr", "firefox")
        options.add_argument("--headless")
        options.enable_bidi = True
        for name, value in {
            "browser.download.dir": str(folder),
            "browser.download.folderList": 2,
            "browser.download.alwaysOpenPanel": False,
            "general.smoothScroll": False,
            "middlemouse.paste": False,
            "mousewheel.transaction.timeout": 0,
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
            "network.dns.disabled": True,
        }.items():
            options.set_preference(name, value)
        service = webdriver.FirefoxService(program("geckodriver"))
        self.driver = cleanup.enter_context(webdriver.Firefox(options, service))
        self.complaints = []
        self.driver.script.add_javascript_error_handler(self.complaints.append)

    def resize(self, width: int, height: int):
        # Its window cannot be as narrow as a phone, but the viewport within it can.
        tab, size = (
            self.driver.current_window_handle,
            {"width": width, "height": height},
        )
        self.driver.browsing_context.set_viewport(context=tab, viewport=size)


class WebKit(Engine):
    """WebKitGTK's MiniBrowser. It has no headless mode, and so gets a display of its own."""

    name = "webkit"
    # Its driver turns a touch into a click of the mouse.
    has_touch = False
    # A click in a second tab of one window never ends.
    tab_kind = "window"
    # With its usual toolbar, the window cannot be as narrow as a phone.
    theme = "* { min-width: 0; margin: 0; padding: 0; border-width: 0 }"

    def launch(self, folder: Path, cleanup: ExitStack):
        driver_path = program("WebKitWebDriver")
        (folder / "gtk-3.0").mkdir(exist_ok=True)
        (folder / "gtk-3.0/gtk.css").write_text(self.theme)
        environment = os.environ | {
            "DISPLAY": start_display(cleanup),
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            **{f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "CACHE", "DATA")},
        }
        service = webdriver.WebKitGTKService(driver_path, env=environment)
        self.driver = cleanup.enter_context(webdriver.WebKitGTK(None, service))
        self.complaints = []

    def resize(self, width: int, height: int):
        frame = "return [outerWidth - innerWidth, outerHeight - innerHeight]"
        across, down = self.driver.execute_script(frame)
        # With no window manager, the focus is under the display's own pointer, in its middle.
        x, y = (side // 2 - 2 for side in DISPLAY_SIZE)
        self.driver.set_window_rect(x, y, width + across, height + down)

    def listen(self):
        """Its driver tells nothing of the console, so errors are heard only once a page has loaded."""
        self.complaints += self.driver.execute_script("""
            if (!window.uncaught) {
              window.uncaught = [];
              addEventListener("error", ({ message }) => uncaught.push(message));
              addEventListener("unhandledrejection", ({ reason }) => uncaught.push(`${reason}`));
            }
            return uncaught.splice(0)""")

    def take_complaints(self) -> list[str]:
        self.listen()
        return super().take_complaints()


def start_display(cleanup: ExitStack) -> str:
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "{}x{}x24".format(*DISPLAY_SIZE),
    ]
    command += ["-nolisten", "tcp"]
    server = subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    )
    cleanup.enter_context(server)
    cleanup.callback(server.terminate)
    return f":{server.stdout.readline().strip()}"


ENGINES = {engine.name: engine for engine in (Chromium, Firefox, WebKit)}
