"""A user's file as a typed table.

`sources` makes a `grid` of its cells, `layout` finds the header and the data in that, each `column`
knows what it holds, and the `table` settles how its numbers are written.
"""
