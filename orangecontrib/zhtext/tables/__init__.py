"""What steps share: derived columns, history, marks and documents."""
