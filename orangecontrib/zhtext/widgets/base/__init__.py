"""What every widget stands on. Discovery skips sub-packages."""
