"""The steps of a release, which the workflow in .github runs. They need nothing but Python."""
