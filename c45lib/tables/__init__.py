"""Tables: reading them from files, checking them, and encoding them as numbers."""
