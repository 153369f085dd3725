"""The 1976 console: inputs and time go in, a picture and tones come out. It does no I/O."""
