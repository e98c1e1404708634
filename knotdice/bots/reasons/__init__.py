"""Why a move is made: one sentence of facts that are worked out from the position."""
