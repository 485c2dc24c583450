"""From a table as people save it, to segments. Three things are kept apart.

What the file says, which is never changed:
    reading       `read_table`; with parsing (cells), layout (rows) and values (numbers, dates)
What k-means sees, which is cleaned and explained:
    segments      `segment`; with cleaning, columns, features, grouping and segmentation
What is saved, which is the file's cells and a label:
    saving

A guess is made only if a wrong one loses nothing, is reported, and is undone by one argument.
"""
