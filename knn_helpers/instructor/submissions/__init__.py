"""Taking students' work into submitted/, and saying whose it is and which file counts."""
