"""The hot loops, in C. Each `.c` file has a `.py` of the same name that declares it to Python."""
