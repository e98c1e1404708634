"""The one table scene, its tools and its hosts. Private."""
