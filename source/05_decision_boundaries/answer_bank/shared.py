"""The rules, inputs and steps that several exercises of this unit share."""

ANY_LABELS = "Labels are strings or any integers, negative ones included."
