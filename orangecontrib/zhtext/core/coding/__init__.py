"""The user's own categories: how they are typed, and which documents they catch."""
