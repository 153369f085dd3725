"""The history, the review, and a round replayed."""
