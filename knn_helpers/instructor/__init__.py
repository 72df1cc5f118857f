"""What instructors use: authoring, collecting, grading and exporting. Students never import it."""
