"""Ways to observe an answer that one call cannot judge: a class, a shuffle, a free order.

A probe takes the student's answer and an example's inputs, and returns plain facts that every
right answer shares. Its docstring's first paragraph, with the inputs filled in, is the call that
the student sees, so it is code that they can paste.
"""
