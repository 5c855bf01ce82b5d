"""Pictures. Each is laid out once as a `Scene`, which becomes a matplotlib figure or SVG."""
