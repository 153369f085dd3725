"""Text, TOML and numbers as people save and type them."""
