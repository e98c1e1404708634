"""What the benchmarks share."""


def against(value: float, most: float) -> dict[str, object]:
    return {"measured": round(value, 2), "target": most, "met": value <= most}
