"""The proof that is easiest to follow: gather what the rules give, search it by cost, and keep the cheapest way."""
