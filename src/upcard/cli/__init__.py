"""The `upcard` command: one small module each, importing what it needs only when it runs."""
