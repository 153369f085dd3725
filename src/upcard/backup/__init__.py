"""The whole save as one file, to keep, or to move between the site and the installed program."""
