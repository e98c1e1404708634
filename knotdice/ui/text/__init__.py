"""Drawing text in any script, and editing it. Plain Latin text loads none of the libraries for the rest."""
