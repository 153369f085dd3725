"""Reading charts and indices from the files that people really have.

Any file becomes sheets of cells (`sources`). Both readers find tables in them (`tables`) and read
their words (`labels`, `moves`). What a reader leaves out or assumes, it records on the `Sheet`, to be told.
"""
