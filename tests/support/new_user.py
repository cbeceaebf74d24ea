"""The zhtext command, with Qt's preferences in the test's home on Windows and macOS too."""

import os
import sys

from AnyQt.QtCore import QSettings, QStandardPaths

from orangecontrib.zhtext.command.main import main


def keep_preferences_apart():
    QSettings.setPath(QSettings.IniFormat, QSettings.UserScope, os.environ["HOME"])
    # Qt's own folders for tests. On Linux it heeds the XDG variables.
    QStandardPaths.setTestModeEnabled(sys.platform != "linux")


if __name__ == "__main__":
    keep_preferences_apart()
    sys.exit(main())
