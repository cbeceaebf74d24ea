"""Groups of controls that belong to one widget."""
