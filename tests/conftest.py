import os

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["ZHTEXT_LANGUAGE"] = "en"

from Orange.data import Table

# Catches a step that edits its input in place.
Table.LOCKING = True
