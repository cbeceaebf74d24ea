"""Jobs for worker processes, which import them by name."""

import os
import time


def nothing():
    pass


def slow_start():
    time.sleep(1)


def process_id(progress):
    progress(0.5, "half")
    return os.getpid()


def never_report(progress):
    progress(0.1)
    time.sleep(600)


def keep_reporting(progress):
    while True:
        progress(0.1)
        time.sleep(0.01)


def die(progress):
    os._exit(1)


def fail(progress):
    raise KeyError("lost")
