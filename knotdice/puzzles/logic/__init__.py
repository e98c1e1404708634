"""What the kinds that are solved by deduction share: their solver, grading, setting and hints."""
