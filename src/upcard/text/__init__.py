"""Text as people type and save it, and plain grammar. Nothing here knows of blackjack."""
