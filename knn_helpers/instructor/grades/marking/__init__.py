"""Marking written answers on pages that work offline: handing them out, and taking marks in."""
