"""From verdicts and marks to the gradebook, the final score, feedback and exports."""
