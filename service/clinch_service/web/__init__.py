"""The web server: its processes and connections, and what surrounds every request."""
