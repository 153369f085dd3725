"""The Videocart console."""
