"""Which words occur together, and the network that they form."""
