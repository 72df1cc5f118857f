"""What people read of a grading. A page is one file that needs no network or script."""
