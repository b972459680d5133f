"""Finding, running and confining outside programs; the cache; workers."""
