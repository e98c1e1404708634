"""The racers' keys: what they are called, how they are shown, and the dialog that changes them."""
