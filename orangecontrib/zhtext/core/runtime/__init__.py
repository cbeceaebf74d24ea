"""What every computation needs: errors, progress, remarks, options, workers and translation."""
