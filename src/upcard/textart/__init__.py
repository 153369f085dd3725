"""Styled text that the commands and the terminal game both draw."""
