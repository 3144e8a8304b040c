"""The host's passphrase, and rate limits that hold across workers and machines."""
