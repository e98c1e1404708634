"""`hard`'s search, which works on thousands of positions at once. It needs numpy, so it is imported late."""
