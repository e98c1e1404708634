"""Games on given dice: the week's, and any that is pasted as a code."""
