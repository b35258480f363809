"""The model: coordinates that satisfy the givens, and what each statement measures on them."""
