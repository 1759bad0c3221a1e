"""Times hazegen through its command line and its API, beside its peers."""
