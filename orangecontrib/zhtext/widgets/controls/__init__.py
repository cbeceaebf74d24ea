"""Controls and views that any widget may use."""
