"""The check that the dialog of keys offers every key of the screen on show."""

from functools import cache

from knotdice.app.key_groups import every_key_group
from knotdice.ui.text.key_words import is_written


@cache
def usual_keys():
    return {group.id: group.usual_keys for group in every_key_group()}


def keys_not_offered(hand):
    """Where every letter writes, an action keeps its letter only for a gamepad's sake."""
    scene, offered = hand.scene, usual_keys()
    for action in hand.screen.actions():
        groups = ("everywhere", scene.key_group, action.key_group or scene.key_group)
        for key in action.keys:
            is_pressed = key != "arrows" and not (scene.writer and is_written(key))
            if is_pressed and not any(key in offered[group] for group in groups):
                yield f"not offered: {key!r} for {action.id!r}"
